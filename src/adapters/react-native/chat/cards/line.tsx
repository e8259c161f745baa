import type { ReactElement, ReactNode } from 'react';
import { ActivityIndicator, Pressable, Text, View } from 'react-native';
import type { LineStatus } from '../../../../display/call-status.js';
import { useChat } from '../context.js';
import { Icon, type IconName } from '../shared/icon.js';
import { useTypography } from '../shared/typography.js';
import { useCardStyles } from './styles.js';

const STATUS_ICONS: Record<Exclude<LineStatus, 'preparing' | 'running'>, IconName> = {
  waiting: 'wait',
  complete: 'check',
  failed: 'warning',
  cancelled: 'close',
  declined: 'close',
  expired: 'wait',
  unknownOutcome: 'warning',
};

export function StatusIcon({ status }: { status: LineStatus }): ReactElement {
  const { theme } = useChat();
  if (status === 'preparing' || status === 'running')
    return <ActivityIndicator aria-hidden color={theme.muted} />;
  return <Icon name={STATUS_ICONS[status]} color={status === 'failed' ? theme.danger : theme.muted} />;
}

interface SummaryProps {
  status: LineStatus;
  name: string;
  /** The name is a tool's own, and not a title. */
  isCode?: boolean;
  detail?: string;
  state?: string;
}

/** What the line of a call or a group says. */
export function Summary({ status, name, isCode, detail, state }: SummaryProps): ReactElement {
  const styles = useCardStyles();
  const type = useTypography();
  return (
    <>
      <StatusIcon status={status} />
      <View style={styles.grow}>
        <Text numberOfLines={2} style={isCode ? type.code : type.label}>
          {name}
        </Text>
        {detail ? (
          <Text numberOfLines={1} style={type.small}>
            {detail}
          </Text>
        ) : null}
      </View>
      {state ? <Text style={[type.small, status === 'failed' && type.danger]}>{state}</Text> : null}
    </>
  );
}

/** Whether something is unfolded, and how to change that. */
export interface Fold {
  isOpen: boolean;
  toggle(): void;
}

interface LineProps {
  fold: Fold;
  /** It cannot be closed. */
  isLocked?: boolean;
  children: ReactNode;
}

/** The line that opens and closes a card or a group. */
export function Line({ fold, isLocked, children }: LineProps): ReactElement {
  const { theme } = useChat();
  return (
    <Pressable
      role="button"
      aria-expanded={fold.isOpen}
      disabled={isLocked}
      onPress={fold.toggle}
      style={useCardStyles().line}
    >
      {children}
      {!isLocked && <Icon name={fold.isOpen ? 'chevronUp' : 'chevronDown'} color={theme.muted} />}
    </Pressable>
  );
}
