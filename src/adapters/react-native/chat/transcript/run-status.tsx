import { memo, type ReactElement, type ReactNode } from 'react';
import { ActivityIndicator, Text, View } from 'react-native';
import { toParts } from '../../../../core/content.js';
import { shownSteps, statusOfStep } from '../../../../display/steps.js';
import { describeProblem } from '../../../../locales/problems.js';
import { useAgent } from '../../../react/use-agent.js';
import { StatusIcon } from '../cards/line.js';
import { useChat } from '../context.js';
import { Button, ButtonRow } from '../shared/buttons.js';
import { Notice } from '../shared/notice.js';
import { useTypography } from '../shared/typography.js';
import { useTranscriptStyles } from './styles.js';
import { UserMessage } from './user-message.js';

/** The sign that the agent is working, what holds it up, or why it has ended. */
function Progress(): ReactNode {
  const { conversation, labels, theme } = useChat();
  // It is not a prop, because React's development build reads all of a prop, and would then follow every delta.
  const { agent } = useAgent({ agentId: conversation.agentId });
  const styles = useTranscriptStyles();
  const { status, connection, failure } = agent;
  const retry = <Button label={labels.retry} onPress={agent.retry} />;

  if (connection === 'reconnecting' || connection === 'silent') {
    return (
      <Notice text={connection === 'reconnecting' ? labels.reconnecting : labels.stillWaiting}>
        <Button label={labels.stop} onPress={agent.stop} />
      </Notice>
    );
  }
  if (status === 'running' || status === 'connecting') {
    return <ActivityIndicator aria-hidden color={theme.muted} style={styles.working} />;
  }
  if (failure) {
    return (
      <Notice isError title={labels.error} text={describeProblem(failure, labels)}>
        {retry}
      </Notice>
    );
  }
  if (agent.paused) {
    return (
      <Notice text={labels.paused}>
        <Button label={labels.continue} onPress={agent.run} />
      </Notice>
    );
  }
  return agent.stopped && <ButtonRow>{retry}</ButtonRow>;
}

/** What follows the last turn: how the run stands, and the messages that wait for it. */
export const RunStatus = memo(function RunStatus(): ReactElement {
  const { conversation, labels, showSteps } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  const { agent } = useAgent({ agentId: conversation.agentId });
  const steps = showSteps && agent.status === 'running' ? shownSteps(agent.steps) : [];
  return (
    <View style={styles.status}>
      {steps.map((step, index) => (
        <View key={index} style={styles.step}>
          <StatusIcon status={statusOfStep(step)} />
          <Text style={[type.small, type.shrink]}>{step.name}</Text>
        </View>
      ))}
      <Progress />
      {agent.queued.map(({ id, text, content }) => (
        <View key={id}>
          <UserMessage
            text={text}
            files={toParts(content)}
            uploads={agent.uploads.filter(({ messageId }) => messageId === id)}
          />
          <View style={styles.user}>
            <Text style={type.small}>{labels.queued}</Text>
          </View>
        </View>
      ))}
    </View>
  );
});
