import type { GenerativeHost, Installation } from '../options.js';
import { Allowance } from '../sandbox/allowance.js';
import { Lanes } from './server.js';
import { AppView } from './view.js';

/** Draws `mcp-apps` activities. */
export function install(host: GenerativeHost): Installation {
  const shared = { lanes: new Lanes(), allowance: new Allowance() };
  const undo = host.conversation.builtins.registerActivityRenderer({
    activityType: 'mcp-apps',
    render: { mount: (parent) => new AppView(host, parent, shared) },
  });
  return { undos: [undo] };
}
