import { memo, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { FlatList, type NativeScrollEvent, Text, View } from 'react-native';
import { greetingId, isUnderWay } from '../../../../display/turn-buttons.js';
import type { Conversation } from '../../../../headless/conversation.js';
import { shallowEqual } from '../../../../util/shallow-equal.js';
import { useChat } from '../context.js';
import { IconButton } from '../shared/buttons.js';
import { useTypography } from '../shared/typography.js';
import { onChanges, useWatched } from '../shared/use-watched.js';
import { RunStatus } from './run-status.js';
import { useTranscriptStyles } from './styles.js';
import { TurnView } from './turn-view.js';

/** Within this distance of the end, the list follows the reply. */
const FOLLOW_DISTANCE = 40;

/** Holds the turn before the newest in place, so that a growing reply does not move what the person is reading. */
const KEEP_PLACE = { minIndexForVisible: 1 };

/** The list knows turns only by their ids, so a delta does not render it. */
interface Outline {
  threadId: string;
  newestFirst: string[];
  greetingId: string | undefined;
  underWayId: string | undefined;
}

function readOutline({ threadId, turns, status }: Conversation, previous?: Outline): Outline {
  const ids = turns.map(({ id }) => id).reverse();
  return {
    threadId,
    newestFirst: previous && shallowEqual(previous.newestFirst, ids) ? previous.newestFirst : ids,
    greetingId: greetingId(turns),
    underWayId: isUnderWay(status) ? ids[0] : undefined,
  };
}

const watchOutline = (conversation: Conversation, onChange: () => void) => [
  conversation.on('turns', onChange),
];

/** The list is inverted: it opens at the newest turn, and follows it, without measuring the turns before it. */
const TurnList = memo(function TurnList({ outline }: { outline: Outline }): ReactElement {
  const { labels, commands } = useChat();
  const styles = useTranscriptStyles();
  const list = useRef<FlatList<string>>(null);
  const [isFollowing, setFollowing] = useState(true);

  function follow(): void {
    setFollowing(true);
    list.current?.scrollToOffset({ offset: 0, animated: false });
  }
  useEffect(() => commands.scrollRequests.subscribe(follow), [commands]);

  const onScroll = ({ contentOffset }: NativeScrollEvent): void =>
    setFollowing(contentOffset.y <= FOLLOW_DISTANCE);

  return (
    <>
      <FlatList
        ref={list}
        inverted
        role="region"
        aria-label={labels.transcript}
        data={outline.newestFirst}
        keyExtractor={(id) => id}
        renderItem={({ item: id }) => (
          <TurnView id={id} isUnderWay={id === outline.underWayId} isGreeting={id === outline.greetingId} />
        )}
        ListHeaderComponent={<RunStatus />}
        contentContainerStyle={styles.content}
        maintainVisibleContentPosition={isFollowing ? undefined : KEEP_PLACE}
        onScroll={({ nativeEvent }) => onScroll(nativeEvent)}
        keyboardShouldPersistTaps="handled"
        // On Android, a field in a clipped view loses the focus when the keyboard opens.
        removeClippedSubviews={false}
      />
      {!isFollowing && (
        <View style={styles.jump}>
          <IconButton icon="down" label={labels.scrollToEnd} onPress={follow} />
        </View>
      )}
    </>
  );
});

export function Transcript({ empty }: { empty: ReactNode }): ReactElement {
  const { labels, conversation } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  const outline = useWatched(readOutline, watchOutline);
  const { isAtRest } = useWatched(
    ({ status, failure }) => ({ isAtRest: status === 'idle' && !failure }),
    onChanges,
  );
  return (
    <View style={styles.fill}>
      {/* Another thread may use the same ids and keys, and must not inherit what was typed into a card. */}
      <TurnList key={`${conversation.agentId} ${outline.threadId}`} outline={outline} />
      {isAtRest && !outline.newestFirst.length && (
        <View style={styles.empty}>
          {empty ?? <Text style={[type.body, type.muted]}>{labels.empty}</Text>}
        </View>
      )}
    </View>
  );
}
