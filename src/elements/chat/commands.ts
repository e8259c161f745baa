import { isBlank, textOf } from '../../core/content.js';
import type { MessageContent } from '../../core/props.js';
import type { Rating, Turn } from '../../core/view-model/types.js';
import { ratedMessageId } from '../../display/turn-buttons.js';
import type { Conversation } from '../../headless/conversation.js';
import { fire } from '../events.js';

export interface ChatCommandsOptions {
  /** The element that fires the events. */
  target: EventTarget;
  conversation(): Pick<
    Conversation,
    'send' | 'sendAlone' | 'uploads' | 'edit' | 'regenerate' | 'retry' | 'run' | 'rate'
  >;
  scrollToEnd(): void;
  clearNotices(): void;
}

/** What a person can ask of the conversation, together with the events and the scrolling that go with it. */
export class ChatCommands {
  readonly #options: ChatCommandsOptions;

  constructor(options: ChatCommandsOptions) {
    this.#options = options;
  }

  /** Fires `copilot-submit`, and returns whether the message may be sent. If so, the view gets ready for a reply. */
  confirmSubmit(content: MessageContent, { hasUploads = false } = {}): boolean {
    const { target, clearNotices, scrollToEnd } = this.#options;
    if (isBlank(content) && !hasUploads) return false;
    if (!fire(target, 'copilot-submit', { text: textOf(content), content })) return false;
    clearNotices();
    scrollToEnd();
    return true;
  }

  /** Sends a message that is not the composer's, such as a suggestion. */
  async send(content: MessageContent): Promise<void> {
    if (this.confirmSubmit(content)) await this.#options.conversation().sendAlone(content);
  }

  /** Sends a message together with the composer's unfinished files. */
  async sendWithUploads(content: MessageContent): Promise<void> {
    const conversation = this.#options.conversation();
    const hasUploads = conversation.uploads.some(({ messageId }) => !messageId);
    if (this.confirmSubmit(content, { hasUploads })) await conversation.send(content);
  }

  /** Returns the promise of the new turn, or `undefined` if the message was not sent. */
  edit(turnId: string, content: MessageContent): Promise<void> | undefined {
    return this.confirmSubmit(content) ? this.#options.conversation().edit(turnId, content) : undefined;
  }

  regenerate(turnId?: string): Promise<void> {
    this.#options.scrollToEnd();
    return this.#options.conversation().regenerate(turnId);
  }

  retry(): void {
    this.#options.scrollToEnd();
    this.#options.conversation().retry();
  }

  /** Continues after a pause. */
  resume(): void {
    this.#options.scrollToEnd();
    void this.#options.conversation().run();
  }

  /** Rates a reply, and fires `copilot-feedback`. */
  giveFeedback(turn: Turn, value: Rating | null): void {
    const { target, conversation } = this.#options;
    conversation().rate(turn.id, value);
    fire(target, 'copilot-feedback', { messageId: ratedMessageId(turn), value });
  }
}
