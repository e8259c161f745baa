import { AccessibilityInfo, Linking } from 'react-native';
import { isBlank, messageOfDraft, textOf } from '../../../core/content.js';
import { NoticeList } from '../../../display/notice-list.js';
import { ratedMessageId } from '../../../display/turn-buttons.js';
import type { MessageContent } from '../../../core/props.js';
import type { Rating, Turn } from '../../../core/view-model/types.js';
import type { ChatLabels } from '../../../elements/labels.js';
import type { Conversation } from '../../../headless/conversation.js';
import { messageOf } from '../../../protocol/problems.js';
import { Observable } from '../../../util/observable.js';
import { ValueStore } from '../../shared/value-store.js';
import type { CopilotChatProps } from './props.js';

/** What a person can ask of the chat, together with the host's callbacks and the scrolling that go with it. */
export class ChatCommands {
  readonly #conversation: Conversation;
  readonly #props: () => CopilotChatProps;
  readonly noticeMessages = new ValueStore<readonly string[]>([]);
  readonly notices: NoticeList = new NoticeList(() => this.noticeMessages.set(this.notices.messages));
  /** Notifies when the transcript is to scroll to its end. */
  readonly scrollRequests = new Observable();

  constructor(conversation: Conversation, props: () => CopilotChatProps) {
    this.#conversation = conversation;
    this.#props = props;
  }

  /** Whether the composer holds anything that can be sent. */
  get canSendDraft(): boolean {
    const { draft, uploads } = this.#conversation;
    return !isBlank(messageOfDraft(draft)) || uploads.some(({ messageId }) => !messageId);
  }

  sendDraft(): void {
    const conversation = this.#conversation;
    const content = messageOfDraft(conversation.draft);
    if (!this.canSendDraft || !this.#confirmSubmit(content)) return;
    conversation.editDraft({ text: '', attachments: [] });
    void conversation.send(content);
  }

  /** Sends a message that is not the composer's, such as a suggestion. */
  send(content: MessageContent): void {
    if (this.#confirmSubmit(content)) void this.#conversation.sendAlone(content);
  }

  /** Returns whether the edited message was sent. */
  edit(turn: Turn, content: MessageContent): boolean {
    if (isBlank(content) || !this.#confirmSubmit(content)) return false;
    void this.#conversation.edit(turn.id, content);
    return true;
  }

  regenerate(turn: Turn): void {
    this.scrollRequests.notify();
    void this.#conversation.regenerate(turn.id);
  }

  giveFeedback(turn: Turn, value: Rating | null): void {
    this.#conversation.rate(turn.id, value);
    this.#props().onFeedback?.({ messageId: ratedMessageId(turn), value });
  }

  /** Resolves to whether the text was copied. */
  copy(text: string): Promise<boolean> {
    return this.#attempt(() => this.#props().onCopy?.(text));
  }

  openLink(url: string): void {
    const { onOpenLink } = this.#props();
    void this.#attempt(() => (onOpenLink ? onOpenLink(url) : Linking.openURL(url)));
  }

  pickFiles(labels: ChatLabels): void {
    const conversation = this.#conversation;
    const { threadId } = conversation;
    void this.#attempt(async () => {
      const files = await this.#props().onPickFiles?.();
      if (!files || conversation.threadId !== threadId) return;
      this.notices.clear();
      await conversation.attachWith(files as Iterable<File>, { labels });
    });
  }

  announce(text: string): void {
    AccessibilityInfo.announceForAccessibility(text);
  }

  /** Returns whether the host lets the message go. If so, the view gets ready for a reply. */
  #confirmSubmit(content: MessageContent): boolean {
    if (this.#props().onSubmit?.({ text: textOf(content), content }) === false) return false;
    this.notices.clearOnSubmit();
    this.scrollRequests.notify();
    return true;
  }

  /** Asks something of the device. If that fails, as when a permission is refused, the person is told why. */
  async #attempt(act: () => unknown): Promise<boolean> {
    try {
      await act();
      return true;
    } catch (error) {
      this.notices.add(messageOf(error));
      return false;
    }
  }
}
