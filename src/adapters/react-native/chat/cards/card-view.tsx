import type { ReactElement, ReactNode } from 'react';
import { View } from 'react-native';
import { nameOfCard } from '../../../../display/card-name.js';
import type { CardPart } from '../../../../core/view-model/types.js';
import { useChat } from '../context.js';
import { Hosted } from '../shared/hosted.js';
import { ApprovalCard, CallNote } from './approval-card.js';
import { InterruptCard } from './interrupt-card.js';
import type { Fold } from './line.js';
import { useCardStyles } from './styles.js';
import { FailedActivityCard, ToolCard } from './tool-card.js';

interface CardViewProps {
  part: CardPart;
  fold: Fold;
}

function BuiltInCard({ part, fold }: CardViewProps): ReactElement {
  switch (part.type) {
    case 'toolCall':
      return part.approval ? (
        <ApprovalCard call={part} approval={part.approval} />
      ) : (
        <ToolCard call={part} fold={fold} />
      );
    case 'activity':
      return <FailedActivityCard activity={part} fold={fold} />;
    case 'interrupt':
      return <InterruptCard part={part} />;
  }
}

/** Draws a tool call, an activity or an interrupt with the host's renderer, or else with the built-in card. */
export function CardView({ part, fold }: CardViewProps): ReactNode {
  const styles = useCardStyles();
  // A part counts as changed when its renderer has, so the card needs no watching of its own.
  const card = useChat().conversation.cardOf(part);
  if (!card || (part.type === 'activity' && !card.render)) return null;

  // Only the first answer counts, so a card whose answer is held takes no more input.
  const isInert = part.type === 'toolCall' && part.answer !== undefined && !part.error;
  return (
    <View style={styles.stack}>
      <View collapsable={false} style={isInert && styles.inert}>
        <Hosted
          render={card.render}
          input={card.input}
          mayThrow={card.mayThrow}
          subject={`"${nameOfCard(part)}"`}
        >
          <BuiltInCard part={part} fold={fold} />
        </Hosted>
      </View>
      {part.type === 'toolCall' && <CallNote call={part} />}
    </View>
  );
}
