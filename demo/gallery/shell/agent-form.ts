import type { CopilotChat } from 'copilot-chat-element';
import { html, type TemplateResult } from 'lit';

/** A browser does not tell a page why a request failed, so this names both usual causes. */
const fetchWithAdvice: typeof fetch = async (url, init) => {
  try {
    return await fetch(url, init);
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    throw new TypeError(
      `The server is not running, or its CORS rules do not allow ${location.origin}. ` +
        'The browser’s console says which.',
      { cause: error },
    );
  }
};

/**
 * Asks where the viewer's agent is.
 * The address is never read from the gallery's URL, because a link could then make requests in the viewer's name.
 */
export function agentForm(onConnect: (connect: (chat: CopilotChat) => void) => void): TemplateResult {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const read = (name: string): string => String(fields.get(name)).trim();
    onConnect((chat) => {
      chat.fetch = fetchWithAdvice;
      chat.setAttribute(read('kind') === 'runtime-url' ? 'runtime-url' : 'agent-url', read('url'));
      if (read('kind') === 'ai-sdk') chat.setAttribute('protocol', 'ai-sdk');
      if (read('agent')) chat.setAttribute('agent-id', read('agent'));
      if (read('authorization')) chat.headers = { authorization: read('authorization') };
    });
  }

  return html`
    <form class="own" @submit=${submit}>
      <label>
        Address
        <input
          name="url"
          type="url"
          required
          pattern="\\s*https?://.+"
          title="An address that starts with http:// or https://"
          placeholder="http://localhost:8000/agent"
        />
      </label>
      <div class="pair">
        <label>
          Kind
          <select name="kind">
            <option value="agent-url">AG-UI endpoint</option>
            <option value="runtime-url">CopilotKit runtime</option>
            <option value="ai-sdk">AI SDK route</option>
          </select>
        </label>
        <label>Agent id <input name="agent" placeholder="default" /></label>
      </div>
      <label
        >Authorization header
        <input name="authorization" type="password" autocomplete="off" placeholder="Optional"
      /></label>
      <p>
        Your browser calls the address itself, so its CORS rules must allow <code>${location.origin}</code>.
        Nothing is stored.
      </p>
      <button class="primary">Connect</button>
    </form>
  `;
}
