import type { ActivityMessage } from '../../protocol/types.js';
import { toPlain } from '../../util/json.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { ActivityCard, Card } from '../cards.js';
import type { CardStateProps } from '../props.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Activity } from '../transcript/activity.js';
import type { InterruptEntry } from '../transcript/interrupt-entry.js';
import { CallApprovalBuilder } from './call-approval.js';
import { CallCardBuilder } from './call-card.js';
import type { CardContext } from './card-context.js';
import { InterruptCardBuilder } from './interrupt-card.js';

export type CardEntry = ToolCall | Activity | InterruptEntry;

interface CardBuilder {
  build(cardState: CardStateProps): Card;
}

function activityCardBuilder(activity: Activity, { scope }: CardContext): CardBuilder {
  let message: ActivityMessage | undefined;
  return {
    build(cardState): ActivityCard {
      const { envelope, activityType, content, live } = activity;
      const latest = { ...envelope, activityType, content } as ActivityMessage;
      if (!message || !shallowEqual(message, latest)) message = latest;
      const props = { activityType, content, message, ...cardState };
      const render = scope.renderers('activity', activityType)[0]?.render;
      return { property: 'activity', render, props, input: props, live };
    },
  };
}

function createBuilder(entry: CardEntry, context: CardContext): CardBuilder {
  switch (entry.kind) {
    case 'call':
      return new CallApprovalBuilder(entry, new CallCardBuilder(entry, context), context);
    case 'activity':
      return activityCardBuilder(entry, context);
    case 'interrupt':
      return new InterruptCardBuilder(entry, context);
  }
}

/** `card`, or as much of `previous` as is equal to it, so that a view can compare by identity. */
function reuseCard(previous: Card | undefined, card: Card): Card {
  if (!previous || !shallowEqual(previous.props, card.props)) return card;
  const { props } = previous;
  const withSameProps = { ...card, props, input: card.input === card.props ? props : card.input } as Card;
  return shallowEqual(previous, withSameProps) ? previous : withSameProps;
}

interface CacheItem {
  builder: CardBuilder;
  setCardState(value: unknown): void;
  card?: Card;
}

/** Works out what each card shows, for every host alike: which renderer, and with which props. */
export class CardCache {
  readonly #items = new WeakMap<CardEntry, CacheItem>();

  constructor(private readonly context: CardContext) {}

  get(entry: CardEntry): Card {
    const item = this.#items.get(entry) ?? {
      builder: createBuilder(entry, this.context),
      setCardState: (value: unknown) => {
        this.context.interceptors.reportAct({ name: 'setCardState', partKey: entry.key, args: [value] });
        entry.setCardState(toPlain(value));
      },
    };
    this.#items.set(entry, item);
    const card = item.builder.build({ cardState: entry.cardState, setCardState: item.setCardState });
    item.card = reuseCard(item.card, card);
    return item.card;
  }
}
