import { expect } from 'chai';
import { defineElements } from '../../../src/elements/define.js';
import { SHARED_OPTIONS, VIEW_OPTIONS } from '../../../src/elements/options.js';
import * as entry from '../../../src/index.js';
import { CopilotChat } from '../../../src/index.js';

describe('the package', () => {
  it('exports the classes, the statuses and the context, and nothing else', () => {
    expect(Object.keys(entry)).to.have.members([
      'CopilotChat',
      'CopilotMarkdown',
      'CopilotProvider',
      'CopilotToolRenderer',
      'RegistryController',
      'ToolCallStatus',
      'registryContext',
    ]);
  });

  it('leaves tags that are taken as they are', () => {
    defineElements();
    expect(customElements.get('copilot-chat')).to.equal(CopilotChat);
  });

  it('lists every property and attribute for the adapters', () => {
    const options = { ...SHARED_OPTIONS, ...VIEW_OPTIONS };
    expect(CopilotChat.observedAttributes).to.have.members(Object.values(options).filter(Boolean));
    expect([...CopilotChat.elementProperties.keys()]).to.have.members([
      ...Object.keys(options),
      'conversation',
      'provider',
    ]);
  });
});
