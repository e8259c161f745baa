import { createElement, memo, type ReactNode, useRef, useSyncExternalStore } from 'react';
import { createPortal } from 'react-dom';
import type { Portal, PortalList } from '../shared/portals.js';
import { createCardContainer } from './card-container.js';
import { CardBoundary, RendererView } from './card.js';

/** A card is one element whatever its renderer returns, so that the container can tell whose nodes it is given. */
const Card = memo(function Card({ portal }: { portal: Portal<ReactNode> }): ReactNode {
  const { key, view, conversation, fail } = portal;
  const latest = useSyncExternalStore(portal.latest.subscribe, portal.latest.get);
  const content = createElement(RendererView, { view, input: latest.input, conversation });
  return createElement(
    'div',
    { 'data-portal': key },
    createElement(CardBoundary, { resetKey: latest, onError: fail }, content),
  );
});

/** Renders every card of a chat into its host. */
export const Cards = memo(function Cards({ portals }: { portals: PortalList<ReactNode> }): ReactNode {
  useSyncExternalStore(portals.version.subscribe, portals.version.get, portals.version.get);
  const container = useRef<HTMLElement>(undefined);
  const cards = portals.all.map((portal) => createElement(Card, { key: portal.key, portal }));
  // A server has no cards, and cannot render a portal.
  if (!cards.length) return null;
  container.current ??= createCardContainer(
    portals.chat!,
    (card) => portals.get(Number(card.dataset.portal))?.host,
  );
  return createPortal(cards, container.current);
});
