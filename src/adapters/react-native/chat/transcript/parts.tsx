import { memo, type ReactElement, type ReactNode, useCallback, useState } from 'react';
import { Pressable, Text, View } from 'react-native';
import type { GroupPart, ReasoningPart, TurnPart } from '../../../../core/view-model/types.js';
import { CardView } from '../cards/card-view.js';
import { GroupLine } from '../cards/group-line.js';
import type { Fold } from '../cards/line.js';
import { useChat } from '../context.js';
import { Markdown } from '../markdown/markdown.js';
import { AgentFile } from '../shared/files.js';
import { Icon } from '../shared/icon.js';
import { useTypography } from '../shared/typography.js';
import { useTranscriptStyles } from './styles.js';

const INDENT = 11;

/** What the person has opened or closed, by the key of the part. */
type Choices = ReadonlyMap<string, boolean>;

interface Row {
  part: TurnPart;
  /** How many groups it is in. */
  depth: number;
  isOpen: boolean;
  /** One of those groups is closed. */
  isHidden: boolean;
}

function isGroupOpen(group: GroupPart, choices: Choices): boolean {
  // A card that the person has opened is not folded away when it joins a group.
  const holdsOpenCard = group.parts.some(({ key }) => choices.get(key));
  return group.holdsQuestion || (choices.get(group.key) ?? (group.startsOpen || holdsOpenCard));
}

/** Groups are drawn as indented rows of one flat list. React would remount a card that moved to another parent. */
function rowsOf(parts: readonly TurnPart[], choices: Choices, depth = 0, isHidden = false): Row[] {
  return parts.flatMap((part) => {
    if (part.type !== 'group') return { part, depth, isHidden, isOpen: !!choices.get(part.key) };
    const isOpen = isGroupOpen(part, choices);
    return [
      { part, depth, isHidden, isOpen },
      ...rowsOf(part.parts, choices, depth + 1, isHidden || !isOpen),
    ];
  });
}

function Reasoning({ part, fold }: { part: ReasoningPart; fold: Fold }): ReactElement {
  const { labels, theme } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  return (
    <>
      <Pressable
        role="button"
        aria-expanded={fold.isOpen}
        hitSlop={6}
        onPress={fold.toggle}
        style={styles.reasoningLine}
      >
        <Text style={type.small}>{part.streaming ? labels.thinking : labels.reasoning}</Text>
        <Icon name={fold.isOpen ? 'chevronUp' : 'chevronDown'} color={theme.muted} />
      </Pressable>
      {fold.isOpen && (
        <View style={styles.inGroup}>
          <Markdown part={part} />
        </View>
      )}
    </>
  );
}

function PartView({ part, fold }: { part: TurnPart; fold: Fold }): ReactNode {
  const { labels } = useChat();
  const type = useTypography();
  switch (part.type) {
    case 'text':
      return (
        <>
          <Markdown part={part} />
          {part.interrupted && <Text style={type.small}>{labels.cutOff}</Text>}
        </>
      );
    case 'reasoning':
      return /\S/.test(part.text) && <Reasoning part={part} fold={fold} />;
    case 'file':
      return <AgentFile file={part.file} />;
    case 'group':
      return <GroupLine group={part} fold={fold} />;
    default:
      return <CardView part={part} fold={fold} />;
  }
}

interface RowViewProps extends Row {
  choose(key: string, isOpen: boolean): void;
}

/** A row is not drawn until it is first shown. After that it is only hidden, so that a card keeps its state. */
const RowView = memo(function RowView({ part, depth, isOpen, isHidden, choose }: RowViewProps): ReactNode {
  const styles = useTranscriptStyles();
  const [wasShown, setWasShown] = useState(!isHidden);
  if (!isHidden && !wasShown) setWasShown(true);
  if (!wasShown) return null;
  return (
    <View
      style={[
        styles.part,
        depth > 0 && [styles.inGroup, { marginStart: depth * INDENT }],
        isHidden && styles.hidden,
      ]}
    >
      <PartView part={part} fold={{ isOpen, toggle: () => choose(part.key, !isOpen) }} />
    </View>
  );
});

/** The parts of a reply. */
export function Parts({ parts }: { parts: readonly TurnPart[] }): ReactNode {
  const [choices, setChoices] = useState<Choices>(new Map());
  const choose = useCallback(
    (key: string, isOpen: boolean) => setChoices((old) => new Map(old).set(key, isOpen)),
    [],
  );
  return rowsOf(parts, choices).map((row) => <RowView key={row.part.key} {...row} choose={choose} />);
}
