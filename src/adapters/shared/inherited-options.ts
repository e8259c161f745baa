// Which options a framework's provider hands down to its chats. The connection's options need no help: a
// conversation reads them from its provider. The options here are those that only the element has.
import { VIEW_OPTIONS } from '../../elements/options.js';
import { defined } from '../../util/json.js';
import type { AppOptions, ChatDataName, ChatOptions } from './chat-types.js';

type InheritedName = Exclude<keyof typeof VIEW_OPTIONS, ChatDataName | 'threadId'>;

/** A provider's `threadId` opens that thread in its own conversation, and is not handed down either. */
const NOT_INHERITED: Record<ChatDataName | 'threadId', true> = {
  messages: true,
  state: true,
  draft: true,
  open: true,
  threadId: true,
};

export const INHERITED_NAMES = Object.keys(VIEW_OPTIONS).filter(
  (name) => !(name in NOT_INHERITED),
) as InheritedName[];

/** A chat's own options, with its provider's in place of those that it leaves `undefined`. */
export function withInheritedOptions(own: ChatOptions, provider: AppOptions = {}): ChatOptions {
  const inherited = Object.fromEntries(INHERITED_NAMES.map((name) => [name, provider[name]]));
  return defined({ ...inherited, ...defined(own) });
}
