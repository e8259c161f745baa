import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { Text, View } from 'react-native';
import { argumentsOf, formatJson, indentJson, progressOf } from '../../../../display/call-details.js';
import { STATUS_LABELS, statusOfCall } from '../../../../display/call-status.js';
import { previewOf } from '../../../../display/preview.js';
import type { ActivityPart, ToolCallPart } from '../../../../core/view-model/types.js';
import { useChat } from '../context.js';
import { Button, ButtonRow } from '../shared/buttons.js';
import { FileList } from '../shared/files.js';
import { useTypography } from '../shared/typography.js';
import { type Fold, Line, Summary } from './line.js';
import { useCardStyles } from './styles.js';

/** A phone is slow to lay out a long text, so it is shown this many characters at a time. */
const PAGE_LENGTH = 4000;

function Section({ label, text }: { label: string; text: string | undefined }): ReactNode {
  const { labels } = useChat();
  const styles = useCardStyles();
  const type = useTypography();
  const [length, setLength] = useState(PAGE_LENGTH);
  const formatted = useMemo(() => indentJson(text ?? ''), [text]);
  if (!formatted) return null;
  return (
    <>
      <Text style={type.small}>{label}</Text>
      <View style={styles.box}>
        <Text selectable style={type.code}>
          {formatted.slice(0, length)}
        </Text>
      </View>
      {formatted.length > length && (
        <ButtonRow>
          <Button kind="quiet" label={labels.toolShowMore} onPress={() => setLength(length + PAGE_LENGTH)} />
        </ButtonRow>
      )}
    </>
  );
}

/** The card of a call that has no renderer, or whose renderer has failed. */
export function ToolCard({ call, fold }: { call: ToolCallPart; fold: Fold }): ReactElement {
  const { labels } = useChat();
  const styles = useCardStyles();
  const type = useTypography();
  const { name, title, error, result, content } = call;
  const status = statusOfCall(call);
  return (
    <View style={styles.card}>
      <Line fold={fold}>
        <Summary
          status={status}
          name={title ?? name}
          isCode={!title}
          detail={previewOf(call)}
          state={labels[STATUS_LABELS[status]]}
        />
      </Line>
      {error?.kind === 'failed' && (
        <Text numberOfLines={fold.isOpen ? undefined : 3} style={[styles.body, type.small, type.danger]}>
          {error.message}
        </Text>
      )}
      {fold.isOpen && (
        <View style={styles.body}>
          <Section label={labels.toolArguments} text={argumentsOf(call)} />
          <Section label={labels.toolProgress} text={progressOf(call)} />
          <Section label={labels.toolResult} text={error ? undefined : result} />
          <FileList parts={content ?? []} />
        </View>
      )}
    </View>
  );
}

/** The card of an activity whose renderer has failed. */
export function FailedActivityCard({ activity, fold }: { activity: ActivityPart; fold: Fold }): ReactElement {
  const { labels } = useChat();
  const styles = useCardStyles();
  return (
    <View style={styles.card}>
      <Line fold={fold}>
        <Summary status="failed" name={activity.activityType} isCode />
      </Line>
      {fold.isOpen && (
        <View style={styles.body}>
          <Section label={labels.toolResult} text={formatJson(activity.content)} />
        </View>
      )}
    </View>
  );
}
