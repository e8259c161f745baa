import type { PropertyValues, TemplateResult } from 'lit';
import { property } from 'lit/decorators/property.js';
import { checkContent } from '../../core/content.js';
import type { ChatStatus, ConnectionStatus, MessageContent, RunOptions } from '../../core/props.js';
import { Registry } from '../../core/registry/registry.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type {
  Conversation,
  Draft,
  Message,
  QueuedMessage,
  SuggestionSource,
  ThreadSummary,
  Turn,
  Upload,
} from '../../headless/index.js';
import type { Provider } from '../../headless/provider.js';
import { loadingTranslation } from '../../locales/translations.js';
import { AgentElement } from '../agent-element.js';
import type { RunStep } from '../../protocol/types.js';
import type { SharedOptions } from '../context.js';
import { fire } from '../events.js';
import { GenerativeController } from '../generative-ui/controller.js';
import { generativeHost } from '../generative-ui/host.js';
import type { Labels } from '../labels.js';
import { type Settings, settingsResolver } from '../settings.js';
import { ChatView } from './chat-view.js';
import { ConversationLink } from './conversation-link.js';
import { chatStyles } from './styles.js';

/**
 * A chat with an AI agent, in which the page's own components are the tool cards.
 * Any property may be set before the upgrade, in any order, or in the middle of a reply.
 *
 * @tag copilot-chat
 *
 * @slot header - Above the transcript. In a popup, a sidebar or with `thread-list`, it replaces the title.
 * @slot empty - Replaces the greeting of an empty thread.
 * @slot composer-top - Inside the composer's box, above the input.
 * @slot composer-start - Inside the composer's box, before the input.
 * @slot composer-end - Inside the composer's box, between the input and the Send button.
 * @slot footer - Below the composer.
 *
 * @fires {CustomEvent<{ text: string, content: string | ContentPart[] }>} copilot-submit - A message is about to be sent. Cancel the event to stop it.
 * @fires {CustomEvent<{ status: ChatStatus }>} copilot-status - `status` has changed.
 * @fires {CustomEvent<{ open: boolean }>} copilot-toggle - `open` has changed.
 * @fires {CustomEvent<{ messages: Message[], threadId: string, reason: 'open' | 'set' | 'change' }>} copilot-messages - Messages were added, finished or removed. `reason` says whether a thread was opened, you set them, or the conversation moved on. It does not fire for each delta.
 * @fires {CustomEvent<{ state: Record<string, unknown> }>} copilot-state - The shared state has changed.
 * @fires {CustomEvent<{ draft: Draft }>} copilot-draft - `draft` has changed, by typing or in any other way.
 * @fires {CustomEvent<{ threadId: string }>} copilot-thread - Another thread is open.
 * @fires {CustomEvent<{ messageId: string, value: 'up' | 'down' | null }>} copilot-feedback - A person rated a reply, or with `null` removed the rating.
 * @fires {CustomEvent<{ event: AgentEvent }>} copilot-event - An AG-UI event has arrived.
 * @fires {CustomEvent<{ code: ErrorCode, message: string, cause?: unknown }>} copilot-error - Something failed.
 * @fires {CustomEvent<{ code: WarningCode, message: string, cause?: unknown }>} copilot-warning - Something was repaired, or looks like a mistake.
 *
 * @csspart panel - The whole chat, without the launcher.
 * @csspart launcher - The button that opens a popup or a sidebar.
 * @csspart header - The bar at the top.
 * @csspart header-button - A button in that bar.
 * @csspart thread-list - The list of threads.
 * @csspart transcript - The area that scrolls.
 * @csspart empty - The greeting of an empty thread.
 * @csspart user-turn - A user's message, with its buttons and what message renderers add.
 * @csspart assistant-turn - A whole reply, with its buttons and what message renderers add.
 * @csspart user-message - The bubble of a user's message.
 * @csspart assistant-message - The text of a reply.
 * @csspart link - A link in a reply.
 * @csspart inline-code - Code inside a line of a reply.
 * @csspart code-block - A code block, with its label and its button.
 * @csspart table - The box around a table, which scrolls.
 * @csspart math - A formula.
 * @csspart footnote-reference - The number that refers to a footnote.
 * @csspart footnotes - The list of footnotes below a reply.
 * @csspart sources - The list of a reply's sources, with its heading.
 * @csspart source - One source in that list.
 * @csspart reasoning - Folded reasoning.
 * @csspart card - The built-in card of a tool call or an interrupt.
 * @csspart group - A group of calls, or all that a sub-agent did.
 * @csspart group-line - The line that opens a group.
 * @csspart steps - The steps of the current run.
 * @csspart actions - The buttons under a message.
 * @csspart branch-switcher - The buttons that step through the alternatives of a turn.
 * @csspart working - The dots that show that the agent is working.
 * @csspart notice - An error, or another message from the chat itself.
 * @csspart suggestion - A suggested prompt.
 * @csspart attachment - A file, in the composer or in a message.
 * @csspart upload - A file that is being uploaded, or whose upload failed.
 * @csspart composer-area - All that is below the transcript: notices, suggestions, the composer and the footer.
 * @csspart composer - The box around the input and its buttons.
 * @csspart input-box - The box that sizes the text area, and takes its place among the composer's buttons.
 * @csspart input - The text area.
 * @csspart trigger-list - The list that a trigger opens.
 * @csspart trigger-item - An item of that list.
 * @csspart active-trigger-item - The item that Enter would choose.
 * @csspart send-button - The Send button.
 * @csspart stop-button - The Stop button.
 *
 * @cssprop --copilot-accent - The colour of the main buttons, links and focus rings.
 * @cssprop --copilot-on-accent - The colour of text on the accent.
 * @cssprop --copilot-background - The colour behind everything.
 * @cssprop --copilot-surface - The colour of bubbles and code.
 * @cssprop --copilot-text - The colour of text.
 * @cssprop --copilot-muted - The colour of secondary text and icons.
 * @cssprop --copilot-border - The colour of lines.
 * @cssprop --copilot-danger - The colour of errors.
 * @cssprop [--copilot-radius=12px] - The roundness of corners.
 * @cssprop [--copilot-font=system-ui, sans-serif] - The font family.
 * @cssprop [--copilot-font-mono=ui-monospace, monospace] - The font family of code.
 * @cssprop [--copilot-font-size=0.9375rem] - The size of text.
 * @cssprop [--copilot-content-width=46rem] - The greatest width of the messages and the composer.
 * @cssprop [--copilot-panel-width=26rem] - The width of a popup or a sidebar.
 * @cssprop [--copilot-z-index=1000] - The stacking level of a popup or a sidebar.
 *
 * @cssstate connecting - A thread is being restored.
 * @cssstate running - The agent or a handler is running.
 * @cssstate waiting - A person has to answer.
 * @cssstate floating - The layout is `popup` or `sidebar`.
 */
export class CopilotChat extends AgentElement {
  static override styles = chatStyles;

  /** Where the chat sits: in the flow of the page, or over it behind a launcher. */
  @property() layout?: 'inline' | 'popup' | 'sidebar' = 'inline';

  /** Whether a popup or a sidebar is open. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** Offers the list of threads. */
  @property({ type: Boolean, attribute: 'thread-list' }) threadList = false;

  /** Allows attachments. A value limits their types, as the `accept` of a file input does. */
  @property({ attribute: 'allow-attachments' }) allowAttachments?: string | boolean;

  /** Shows thumbs up and down under each reply. */
  @property({ type: Boolean }) feedback = false;

  /**
   * Prompts to offer while the chat is idle: a list, `{ instructions, max? }` for a runtime's model, or a function
   * of `{ messages, signal }`. The last two are asked after each reply.
   */
  @property({ attribute: false }) suggestions?: SuggestionSource;

  /** Replaces any of the strings that the chat shows or speaks, whatever its `locale`. */
  @property({ attribute: false }) labels?: Labels;

  /** Shows the names of the run's steps as its progress. */
  @property({ type: Boolean, attribute: 'show-steps' }) showSteps = false;

  /** The level of a reply's top heading, 3 if unset. */
  @property({ type: Number, attribute: 'heading-level' }) headingLevel?: number;

  /** With `off`, TeX in a reply is not typeset. */
  @property() math?: 'on' | 'off';

  readonly #link: ConversationLink;
  readonly #view: ChatView;
  readonly #resolveSettings = settingsResolver(() => this.requestUpdate());

  constructor() {
    const registry = new Registry();
    super(registry);
    const settings = (): Settings => this.#settings;
    this.#link = new ConversationLink(this, registry);
    this.#view = new ChatView(this, settings);
    new GenerativeController(
      this,
      generativeHost(this, settings, (text) => this.#view.commands.send(text)),
    );
  }

  /** The id of the open thread, generated if none is given. Setting it switches thread. */
  @property({ attribute: 'thread-id', noAccessor: true })
  get threadId(): string {
    return this.conversation.threadId;
  }

  set threadId(id: string | null | undefined) {
    this.#link.openThread(id ? String(id) : undefined);
  }

  /**
   * The thread as AG-UI messages. Setting it stops the current run and replaces the history.
   * Assigning an array that you read from the chat does nothing, so two-way bindings are safe.
   */
  @property({ attribute: false, noAccessor: true })
  get messages(): Message[] {
    return this.conversation.messages;
  }

  set messages(messages: readonly Message[] | null | undefined) {
    if (messages === undefined || messages === null) return;
    this.conversation.messages = messages;
    this.#view.flushOnUpdate();
  }

  /** The state that is shared with the agent. */
  @property({ attribute: false, noAccessor: true })
  get state(): UnknownArgs {
    return this.conversation.state;
  }

  set state(state: UnknownArgs | null | undefined) {
    if (state !== undefined && state !== null) this.conversation.state = state;
  }

  /**
   * What the composer holds: `{ text, attachments }`. Setting it changes only the fields that are given.
   * Setting an equal value again keeps what has been typed since.
   */
  @property({ attribute: false, noAccessor: true })
  get draft(): Draft {
    return this.conversation.draft;
  }

  set draft(draft: Partial<Draft> | null | undefined) {
    if (draft !== undefined && draft !== null) this.conversation.draft = draft;
  }

  /** The user's messages and the agent's replies, in order. A turn that did not change keeps its identity. */
  get turns(): readonly Turn[] {
    return this.conversation.turns;
  }

  /** The steps that the latest run has named. */
  get steps(): readonly RunStep[] {
    return this.conversation.steps;
  }

  /** The messages that wait for their turn. They are not in `turns`. */
  get queued(): readonly QueuedMessage[] {
    return this.conversation.queued;
  }

  /** The attached files that are not ready, each as `{ id, name, progress, error?, retry, remove }`. */
  get uploads(): readonly Upload[] {
    return this.conversation.uploads;
  }

  /** `idle`, `connecting` while a thread is restored, `running`, or `waiting` for a person. */
  get status(): ChatStatus {
    return this.conversation.status;
  }

  /** `ok`, `silent` after 30 seconds with no event, or `reconnecting` while a run is being rejoined. */
  get connection(): ConnectionStatus {
    return this.conversation.connection;
  }

  /** True from a Stop until something else is asked. `retry()` then asks again. */
  get stopped(): boolean {
    return this.conversation.stopped;
  }

  /** @internal The conversation that the chat shows. A framework's provider sets one of its own. */
  @property({ attribute: false, noAccessor: true })
  get conversation(): Conversation {
    return this.#link.conversation;
  }

  /** @internal */
  set conversation(conversation: Conversation | undefined) {
    this.#link.conversation = conversation;
  }

  /** @internal The provider in force. One that is set wins over one that is found through context. */
  @property({ attribute: false, noAccessor: true })
  get provider(): Provider<SharedOptions> | undefined {
    return this.#link.provider;
  }

  /** @internal */
  set provider(provider: Provider<SharedOptions> | undefined) {
    this.#link.provider = provider;
  }

  /**
   * Sends a message, or queues it while the chat is busy. It resolves when its turn stops running, or is
   * dropped. A run that fails is a `copilot-error`, not a rejection.
   */
  async send(message: MessageContent): Promise<void> {
    await this.#view.commands.sendWithUploads(checkContent(message));
  }

  /** Adds files to the draft, as dropping them does. It resolves when each is ready, refused or removed, or has failed. */
  async attach(files: Iterable<File>): Promise<void> {
    await this.#view.files.attach(files);
  }

  /** Sends another message in place of one of the user's. Like `send`, it fires `copilot-submit` first. */
  async edit(turnId: string, message: MessageContent): Promise<void> {
    await this.#view.commands.edit(turnId, checkContent(message));
  }

  /** Asks the agent for a reply again, by default the last one. */
  regenerate(turnId?: string): Promise<void> {
    return this.#view.commands.regenerate(turnId);
  }

  /** Shows another of a turn's alternatives, counted from 0. */
  selectBranch(turnId: string, index: number): void {
    this.conversation.selectBranch(turnId, index);
  }

  /** Deletes one of a turn's alternatives, with all that follows it. */
  deleteBranch(turnId: string): void {
    this.conversation.deleteBranch(turnId);
  }

  /** Sets a reply's rating, or clears it with `null` or `undefined`. It does not fire `copilot-feedback`. */
  rate(turnId: string, value?: 'up' | 'down' | null): void {
    this.conversation.rate(turnId, value);
  }

  /** Runs the agent with no new message. */
  run(options?: RunOptions): Promise<void> {
    return this.conversation.run(options);
  }

  /** Ends the run, aborts handlers and cancels open questions. */
  stop(): void {
    this.conversation.stop();
  }

  /** Makes the request that failed again. No handler runs twice. */
  retry(): void {
    this.conversation.retry();
  }

  /** Opens an empty thread. */
  newThread(): void {
    this.conversation.newThread();
  }

  /** The threads, newest first. With `query`, only those that match it. */
  listThreads(options?: { query?: string }): Promise<ThreadSummary[]> {
    return this.conversation.listThreads(options);
  }

  /** Gives a thread a title in place of the start of its first message. */
  renameThread(id: string, title: string): Promise<void> {
    return this.conversation.renameThread(id, title);
  }

  /** Deletes a thread from this browser, or from `threadStore`. If it is the open one, an empty thread takes its place. */
  deleteThread(id: string): Promise<void> {
    return this.conversation.deleteThread(id);
  }

  /** Deletes all that this browser has of the user's threads. It never calls `threadStore`. */
  clearThreads(): Promise<void> {
    return this.conversation.clearThreads();
  }

  /** Moves the focus to the composer, or to the launcher while the chat is closed. */
  override focus(options?: FocusOptions): void {
    if (this.isConnected) this.performUpdate();
    this.#view.focus(options);
  }

  /** @internal */
  protected override configure(): void {
    this.#link.configure({ ...this.ownOptions, suggestions: this.suggestions });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('suggestions')) this.configure();
  }

  protected override render(): TemplateResult {
    return this.#view.render();
  }

  protected override updated(changed: PropertyValues<this>): void {
    const wasOpen = changed.get('open');
    if (wasOpen !== undefined && !wasOpen !== !this.open) fire(this, 'copilot-toggle', { open: !!this.open });
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await loadingTranslation(this.#link.options.locale);
    await this.#view.drawn();
    return super.getUpdateComplete();
  }

  get #settings(): Settings {
    const { labels, headingLevel, feedback, math } = this;
    const { locale, mediaOrigins } = this.#link.options;
    return this.#resolveSettings({ locale, labels, headingLevel, feedback, mediaOrigins, math });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'copilot-chat': CopilotChat;
  }
}
