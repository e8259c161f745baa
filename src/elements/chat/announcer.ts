import { html, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { announcementOf } from '../../display/announcement.js';
import type { ChatStatus } from '../../core/props.js';
import type { ChatLabels } from '../labels.js';
import { create } from '../shared/dom.js';

/** Older announcements stay for a while, because a screen reader may skip one that is removed at once. */
const MAX_ANNOUNCEMENTS = 3;

/** The live region through which the chat speaks to screen readers. */
export class Announcer {
  readonly #region = createRef<HTMLElement>();
  #status: ChatStatus = 'idle';

  render(): TemplateResult {
    return html`<div class="announcer" aria-live="polite" ${ref(this.#region)}></div>`;
  }

  announce(text: string): void {
    const region = this.#region.value;
    if (!region) return;
    if (region.childElementCount >= MAX_ANNOUNCEMENTS) region.firstElementChild!.remove();
    create('div', '', region).textContent = text;
  }

  /** Takes the status of a thread that was just opened, without announcing it. */
  reset(status: ChatStatus): void {
    this.#status = status;
  }

  /** Announces the start and the end of a run. */
  statusChanged(status: ChatStatus, hasFailed: boolean, labels: ChatLabels): void {
    const label = announcementOf(this.#status, status, hasFailed);
    this.#status = status;
    if (label) this.announce(labels[label]);
  }
}
