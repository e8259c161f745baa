import type { CopilotChat } from 'copilot-chat-element';
import { html, type TemplateResult } from 'lit';

/** Asks where the viewer's agent is. It is never read from a link, which could then make requests in their name. */
export function agentForm(onConnect: (connect: (chat: CopilotChat) => void) => void): TemplateResult {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const read = (name: string): string => String(fields.get(name)).trim();
    onConnect((chat) => {
      chat.setAttribute(read('kind'), read('url'));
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
