import { memo, type ReactElement, type ReactNode, useState } from 'react';
import { View } from 'react-native';
import { hasButtons, hasOnlyRegenerate, hasSwitcher } from '../../../../display/turn-buttons.js';
import type { Rating, Turn } from '../../../../core/view-model/types.js';
import { useChat } from '../context.js';
import { CopyButton, IconButton } from '../shared/buttons.js';
import { useWatched } from '../shared/use-watched.js';
import { MessageRenderers } from './message-renderers.js';
import { Parts } from './parts.js';
import { Sources } from './sources.js';
import { useTranscriptStyles } from './styles.js';
import { Switcher } from './switcher.js';
import { Editor, filesOf, UserMessage } from './user-message.js';

function RegenerateButton({ turn }: { turn: Turn }): ReactElement {
  const { labels, commands } = useChat();
  return <IconButton icon="regenerate" label={labels.regenerate} onPress={() => commands.regenerate(turn)} />;
}

function ReplyButtons({ turn, isGreeting }: { turn: Turn; isGreeting: boolean }): ReactElement {
  const { labels, commands, feedback } = useChat();
  const thumb = (value: Rating) => ({
    checked: turn.rating === value,
    onPress: () => commands.giveFeedback(turn, turn.rating === value ? null : value),
  });
  return (
    <>
      {feedback && <IconButton icon="thumbUp" label={labels.thumbsUp} {...thumb('up')} />}
      {feedback && <IconButton icon="thumbDown" label={labels.thumbsDown} {...thumb('down')} />}
      {!isGreeting && <RegenerateButton turn={turn} />}
    </>
  );
}

/** One turn. A delta names its turn, so watching one never looks at the others. */
function useTurn(id: string): Turn | undefined {
  const { turn } = useWatched(
    (conversation) => ({ turn: conversation.turn(id) }),
    (conversation, onChange) => [
      conversation.on('turns', onChange),
      conversation.on('turn', (changedId) => changedId === id && onChange()),
    ],
    [id],
  );
  return turn;
}

interface TurnViewProps {
  id: string;
  /** The agent may add to the turn, or waits for an answer in it. */
  isUnderWay: boolean;
  isGreeting: boolean;
}

export const TurnView = memo(function TurnView({ id, isUnderWay, isGreeting }: TurnViewProps): ReactNode {
  const { labels } = useChat();
  const styles = useTranscriptStyles();
  const turn = useTurn(id);
  const [isEditing, setEditing] = useState(false);
  if (!turn) return null;
  if (isEditing) {
    return (
      <View style={styles.turn}>
        <Editor turn={turn} onClose={() => setEditing(false)} />
      </View>
    );
  }

  const isUser = turn.role === 'user';
  const isFinished = !turn.streaming && !isUnderWay;
  return (
    <View role="article" aria-label={labels[turn.role]} style={styles.turn}>
      <MessageRenderers turn={turn} position="before" />
      {isUser ? <UserMessage text={turn.text} files={filesOf(turn)} /> : <Parts parts={turn.parts} />}
      {turn.sources.length > 0 && <Sources sources={turn.sources} />}
      <MessageRenderers turn={turn} position="after" />
      <View style={[styles.actions, isUser && styles.userActions]}>
        {hasSwitcher(turn) && <Switcher turn={turn} />}
        {hasOnlyRegenerate(turn, isFinished) && <RegenerateButton turn={turn} />}
        {hasButtons(turn, isFinished) && (
          <>
            {turn.text ? <CopyButton label={labels.copy} text={turn.text} /> : null}
            {isUser ? (
              <IconButton icon="edit" label={labels.edit} onPress={() => setEditing(true)} />
            ) : (
              <ReplyButtons turn={turn} isGreeting={isGreeting} />
            )}
            <MessageRenderers turn={turn} position="actions" />
          </>
        )}
      </View>
    </View>
  );
});
