import { Component, createElement, type ReactNode, Suspense, useSyncExternalStore } from 'react';
import type { Cell, View } from '../shared/outlet.js';
import type { Conversation } from '../../headless/conversation.js';

type RenderFunction = (props: unknown) => ReactNode;

/** Calls `render` as its own body, so that a new closure on every render of the host is no new component. */
const Body = ({ render, input }: { render: RenderFunction; input: unknown }): ReactNode => render(input);

/** The element for a host's `render`. Functions of different names are different components, with their own hooks. */
export function draw(render: unknown, input: unknown): ReactNode {
  if (typeof render === 'function' && !render.prototype?.isReactComponent)
    return createElement(Body, { key: render.name, render: render as RenderFunction, input });
  return render instanceof Object ? createElement(render as RenderFunction, input as object) : null;
}

interface BoundaryProps {
  /** After a throw, a new value here is the sign to try again. */
  attempt: unknown;
  onError(error: unknown): void;
  fallback?: ReactNode;
  children?: ReactNode;
}

interface BoundaryState {
  attempt?: unknown;
  failed: boolean;
}

/** Keeps a card that throws or suspends from taking the host's tree with it. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = { failed: false };

  static getDerivedStateFromProps({ attempt }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return attempt === state.attempt ? null : { attempt, failed: false };
  }

  static getDerivedStateFromError(): BoundaryState {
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
  view: Cell<View<ReactNode>>;
  input: unknown;
  conversation: Conversation;
}

/** Draws a renderer's view, and again whenever its hook has a new one. */
export function LatestView({ view, input, conversation }: ViewProps): ReactNode {
  return useSyncExternalStore(view.subscribe, view.get, view.get)(input as never, conversation);
}
