import { type ReactElement, useState } from 'react';
import { I18nManager, Text, View } from 'react-native';
import type { Turn } from '../../../../core/view-model/types.js';
import { formatLabel } from '../../../../locales/format.js';
import { useChat } from '../context.js';
import { Button, ButtonRow, IconButton } from '../shared/buttons.js';
import { useTypography } from '../shared/typography.js';
import { useTranscriptStyles } from './styles.js';

/** Shows which of a turn's alternatives is selected, steps through them, and deletes one. */
export function Switcher({ turn }: { turn: Turn }): ReactElement {
  const { labels, conversation, commands } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  const [isConfirming, setConfirming] = useState(false);
  const { index, count } = turn.branch;
  const position = (at: number): string => formatLabel(labels, 'branchPosition', { index: at + 1, count });

  function select(target: number): void {
    conversation.selectBranch(turn.id, target);
    commands.announce(position(target));
  }

  function remove(): void {
    conversation.deleteBranch(turn.id);
    commands.announce(labels.branchDeleted);
  }

  if (isConfirming) {
    return (
      <View style={[styles.switcher, styles.confirmation]}>
        <ButtonRow>
          <Text style={type.small}>{labels.confirmDeleteBranch}</Text>
          <Button label={labels.deleteBranchNow} onPress={remove} />
          <Button label={labels.cancel} onPress={() => setConfirming(false)} />
        </ButtonRow>
      </View>
    );
  }
  const { isRTL } = I18nManager.getConstants();
  return (
    <View style={styles.switcher}>
      <IconButton
        icon={isRTL ? 'chevronRight' : 'chevronLeft'}
        label={labels.previousBranch}
        disabled={index === 0}
        onPress={() => select(index - 1)}
      />
      <Text aria-label={position(index)} style={type.small}>
        {index + 1} / {count}
      </Text>
      <IconButton
        icon={isRTL ? 'chevronLeft' : 'chevronRight'}
        label={labels.nextBranch}
        disabled={index === count - 1}
        onPress={() => select(index + 1)}
      />
      <IconButton icon="bin" label={labels.deleteBranch} onPress={() => setConfirming(true)} />
    </View>
  );
}
