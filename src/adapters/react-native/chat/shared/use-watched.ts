import { useMemo, useSyncExternalStore } from 'react';
import type { Undo } from '../../../../core/registry/types.js';
import type { Conversation } from '../../../../headless/conversation.js';
import { shallowEqual } from '../../../../util/shallow-equal.js';
import { throttledStore } from '../../../shared/throttled-store.js';
import { useChat } from '../context.js';

type Watch = (conversation: Conversation, onChange: () => void) => Undo[];

/** All but deltas. */
export const onChanges: Watch = (conversation, onChange) => [
  conversation.on('change', onChange),
  conversation.on('turns', onChange),
];

export const onRegistryChanges: Watch = (conversation, onChange) => [conversation.on('registry', onChange)];

/**
 * Values of the chat's conversation, read again at most 30 times a second while `watch` says that they may have
 * changed. The component renders only if one of them has. List what the two functions depend on in `deps`.
 */
export function useWatched<Values extends object>(
  read: (conversation: Conversation, previous?: Values) => Values,
  watch: Watch,
  deps: readonly unknown[] = [],
): Values {
  const { conversation } = useChat();
  const store = useMemo(() => {
    const readOrReuse = (previous?: Values): Values => {
      const values = read(conversation, previous);
      return previous && shallowEqual(previous, values) ? previous : values;
    };
    return throttledStore(readOrReuse, (onChange) => watch(conversation, onChange));
  }, [conversation, ...deps]);
  return useSyncExternalStore(store.subscribe, store.get, store.get);
}
