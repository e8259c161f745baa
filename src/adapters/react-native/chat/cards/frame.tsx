// The pieces that the cards of approvals and interrupts share.
import type { ReactElement, ReactNode } from 'react';
import { Text, View } from 'react-native';
import { formatJson, toReadable } from '../../../../display/call-details.js';
import { humanize } from '../../../../core/forms/fields.js';
import { isObject, toText } from '../../../../util/json.js';
import { useChat } from '../context.js';
import { Icon, type IconName } from '../shared/icon.js';
import { useTypography } from '../shared/typography.js';
import { useCardStyles } from './styles.js';

/** Deeper values are shown as JSON, because each level is narrower than the last. */
const MAX_DEPTH = 3;

/** A value in full. Nothing is cut off, since a person may be about to approve it. */
function Readable({ value, depth }: { value: unknown; depth: number }): ReactNode {
  const styles = useCardStyles();
  const type = useTypography();
  if (typeof value !== 'object' || value === null) {
    return (
      <Text selectable style={type.label}>
        {value === '' ? '""' : toText(value)}
      </Text>
    );
  }
  const entries = Object.entries(value);
  if (depth >= MAX_DEPTH || !entries.length)
    return (
      <Text selectable style={type.code}>
        {formatJson(value)}
      </Text>
    );
  return (
    <View style={depth ? styles.nested : styles.stack}>
      {entries.map(([key, item]) => (
        <View key={key}>
          {!Array.isArray(value) && <Text style={type.small}>{humanize(key)}</Text>}
          <Readable value={item} depth={depth + 1} />
        </View>
      ))}
    </View>
  );
}

/** The arguments of a call, or whatever else a question is about. */
export function Facts({ value }: { value: unknown }): ReactNode {
  const styles = useCardStyles();
  if (value === undefined || (isObject(value) && !Object.keys(value).length)) return null;
  return (
    <View style={styles.box}>
      <Readable value={toReadable(value)} depth={0} />
    </View>
  );
}

interface QuestionFrameProps {
  isOpen: boolean;
  call?: { name: string; title?: string };
  /** Says that the call waits for the person's approval. */
  needsApproval: boolean;
  message: string | undefined;
  children: ReactNode;
}

export function QuestionFrame({
  isOpen,
  call,
  needsApproval,
  message,
  children,
}: QuestionFrameProps): ReactElement {
  const { labels } = useChat();
  const styles = useCardStyles();
  const type = useTypography();
  return (
    <View
      role="group"
      aria-label={call?.title ?? call?.name ?? message}
      style={[styles.card, styles.question, isOpen && styles.open]}
    >
      {call && (
        <View style={styles.header}>
          <Text role="heading" style={[call.title ? type.label : type.code, type.strong, type.shrink]}>
            {call.title ?? call.name}
          </Text>
          {needsApproval && <Text style={type.small}>{labels.approvalWaiting}</Text>}
        </View>
      )}
      {message ? (
        <Text selectable style={type.label}>
          {message}
        </Text>
      ) : null}
      {children}
    </View>
  );
}

export function Outcome({
  icon,
  text,
  children,
}: {
  icon: IconName;
  text: string;
  children?: ReactNode;
}): ReactElement {
  const { theme } = useChat();
  const type = useTypography();
  return (
    <View style={useCardStyles().outcome}>
      <Icon name={icon} color={theme.muted} />
      <Text style={[type.small, type.shrink]}>{text}</Text>
      {children}
    </View>
  );
}
