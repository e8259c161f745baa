import { type ReactElement, useMemo } from 'react';
import { View } from 'react-native';
import { statusOfGroup } from '../../../../display/call-status.js';
import { groupPropsOf, summarizeGroup } from '../../../../display/group-summary.js';
import type { GroupPart } from '../../../../core/view-model/types.js';
import { useChat } from '../context.js';
import { Hosted } from '../shared/hosted.js';
import { onRegistryChanges, useWatched } from '../shared/use-watched.js';
import { type Fold, Line, Summary } from './line.js';
import { useCardStyles } from './styles.js';

/** The line of a group, by the host's renderer if there is one. */
export function GroupLine({ group, fold }: { group: GroupPart; fold: Fold }): ReactElement {
  const { labels } = useChat();
  const styles = useCardStyles();
  const { render } = useWatched(
    ({ scope }) => ({ render: scope.groupRenderer()?.render }),
    onRegistryChanges,
  );
  const input = useMemo(() => groupPropsOf(group), [group]);
  const hasPartialArguments = group.calls.some(({ status }) => status === 'inProgress');
  return (
    <View style={styles.card}>
      <Line fold={fold} isLocked={group.holdsQuestion}>
        <Hosted render={render} input={input} mayThrow={hasPartialArguments} subject="a group">
          <Summary status={statusOfGroup(group)} {...summarizeGroup(group, labels)} />
        </Hosted>
      </Line>
    </View>
  );
}
