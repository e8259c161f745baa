import type { CSSResult } from 'lit';
import type { ChatView } from '../chat/chat-view.js';

/** The parts of the view that a plain reply does not need. */
const IMPORTS = {
  attachments: () => import('../attachments/attachments.js'),
  editor: () => import('../transcript/editor.js'),
  frame: () => import('../panel/panel.js'),
  interrupt: () => import('../approvals/interrupt-card.js'),
  toolCard: () => import('../cards/tool-card.js'),
  threads: () => import('../threads/thread-list.js'),
};

type Name = keyof typeof IMPORTS;
type Parts = { [N in Name]: Awaited<ReturnType<(typeof IMPORTS)[N]>> };

/** Loads parts for one chat, and adds their styles to it. */
export class LazyParts {
  readonly #loaded: Partial<Parts> = {};
  readonly #loading: { [N in Name]?: Promise<unknown> } = {};

  constructor(private readonly view: ChatView) {}

  /** The part if it is there. Otherwise it is fetched, and `arrived` is called if that works. */
  get<N extends Name>(name: N, arrived: () => void): Parts[N] | undefined {
    const part = this.#loaded[name];
    if (!part) void this.load(name).then((loaded) => loaded && arrived());
    return part;
  }

  /** Resolves when no part is on its way, and those who waited for one have been told. */
  async settled(): Promise<void> {
    await Promise.all(Object.keys(this.#loading).map((name) => this.load(name as Name)));
  }

  /** Resolves with nothing if the part cannot be fetched, which is reported once. */
  async load<N extends Name>(name: N): Promise<Parts[N] | undefined> {
    const { view } = this;
    await (this.#loading[name] ??= IMPORTS[name]().then(
      (part: { styles: CSSResult }) => {
        const root = view.chat.shadowRoot!;
        root.adoptedStyleSheets = [...root.adoptedStyleSheets, part.styles.styleSheet!];
        this.#loaded[name] = part as Parts[N];
      },
      (error: unknown) => view.conversation.report('network', view.labels.loadFailed, error),
    ));
    return this.#loaded[name];
  }
}
