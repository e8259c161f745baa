import { Component, createElement, type ReactNode, Suspense, useSyncExternalStore } from 'react';
import type { View } from '../shared/portals.js';
import type { ValueStore } from '../shared/value-store.js';
import type { Conversation } from '../../headless/conversation.js';

type RenderFunction = (props: unknown) => ReactNode;

/** Calls `render` as a plain function. As a component, each new closure would be mounted anew and lose its state. */
const RenderFunctionCall = ({ render, input }: { render: RenderFunction; input: unknown }): ReactNode =>
  render(input);

/** Returns the element for a host's `render`. A function's name is its key, so different functions share no hooks. */
export function draw(render: unknown, input: unknown): ReactNode {
  if (typeof render === 'function' && !render.prototype?.isReactComponent)
    return createElement(RenderFunctionCall, { key: render.name, render: render as RenderFunction, input });
  return render instanceof Object ? createElement(render as RenderFunction, input as object) : null;
}

interface CardBoundaryProps {
  /** After an error, the children are rendered again when this value changes. */
  resetKey: unknown;
  onError(error: unknown): void;
  fallback?: ReactNode;
  children?: ReactNode;
}

interface CardBoundaryState {
  resetKey?: unknown;
  failed: boolean;
}

/** An error and suspense boundary, so that a card cannot unmount or suspend the host's tree. */
export class CardBoundary extends Component<CardBoundaryProps, CardBoundaryState> {
  override state: CardBoundaryState = { failed: false };

  static getDerivedStateFromProps(
    { resetKey }: CardBoundaryProps,
    state: CardBoundaryState,
  ): CardBoundaryState | null {
    return resetKey === state.resetKey ? null : { resetKey, failed: false };
  }

  static getDerivedStateFromError(): CardBoundaryState {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    const { fallback = null, children } = this.props;
    return this.state.failed ? fallback : createElement(Suspense, { fallback: null }, children);
  }
}

interface ViewProps {
  view: ValueStore<View<ReactNode>>;
  input: unknown;
  conversation: Conversation;
}

/** Renders a renderer's view, and follows when the hook replaces that view. */
export function RendererView({ view, input, conversation }: ViewProps): ReactNode {
  const latestView = useSyncExternalStore(view.subscribe, view.get, view.get);
  return latestView(input as never, conversation);
}
