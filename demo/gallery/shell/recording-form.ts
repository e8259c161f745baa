import { mdiTrayArrowUp } from '@mdi/js';
import { readRecording } from 'copilot-chat-element/testing';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { LightElement } from './light-element.js';
import { icon } from './widgets.js';

const CURL = `curl http://localhost:8000/agent \\
  -N -o run.sse -d @request.json \\
  -H content-type:application/json`;

/** Asks for a recording as a chosen or dropped file, or as pasted text. */
@customElement('recording-form')
export class RecordingForm extends LightElement {
  @property({ attribute: false }) onRead?: (recording: string | ArrayBuffer) => void;
  @state() private problem = '';

  constructor() {
    super();
    this.addEventListener('drop', (event) => void this.#readFile(event.dataTransfer?.files[0]));
  }

  protected override render(): TemplateResult {
    return html`
      <form class="own" @submit=${this.#submit}>
        <label class="drop">
          ${icon(mdiTrayArrowUp)}
          <span><b>Choose a file</b> or drop it here</span>
          <input type="file" @change=${this.#choose} />
        </label>
        <label>
          Or paste the stream
          <textarea
            rows="5"
            required
            wrap="off"
            spellcheck="false"
            placeholder='data: {"type":"RUN_STARTED", …}'
          ></textarea>
        </label>
        ${this.problem ? html`<p class="failure" role="alert">${this.problem}</p>` : nothing}
        <button class="primary">Step through it</button>
        <p>
          It stays in your browser. Use a file from <b>Save recording</b>, a HAR file from the browser’s
          network panel, or a stream that you saved:
        </p>
        <pre>${CURL}</pre>
      </form>
    `;
  }

  #submit(event: Event): void {
    event.preventDefault();
    this.#read(this.querySelector('textarea')!.value);
  }

  async #choose(event: Event): Promise<void> {
    const picker = event.target as HTMLInputElement;
    await this.#readFile(picker.files?.[0]);
    // Clearing the input lets the viewer choose the same file again after fixing it.
    picker.value = '';
  }

  async #readFile(file?: File): Promise<void> {
    if (!file) return;
    try {
      this.#read(await file.arrayBuffer());
    } catch {
      this.problem = `${file.name} could not be read as a file.`;
    }
  }

  #read(recording: string | ArrayBuffer): void {
    try {
      // Reading it here shows a fault beside the form, where the viewer can fix it.
      readRecording(recording);
      this.onRead?.(recording);
      this.problem = '';
    } catch (error) {
      this.problem = (error as Error).message;
    }
  }
}
