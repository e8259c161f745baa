import { memo, type ReactNode, useRef } from 'react';
import { messageOf } from '../../../../protocol/problems.js';
import { shallowEqual } from '../../../../util/shallow-equal.js';
import { CardBoundary, RendererView } from '../../../react/card.js';
import { PortalRenderer } from '../../../shared/portals.js';
import { useChat } from '../context.js';

interface HostedProps {
  /** What the host registered, if anything. */
  render: unknown;
  input: unknown;
  /** Names the renderer in the report of its failure. */
  subject: string;
  /** The input is incomplete, so a throw is not reported. */
  mayThrow?: boolean;
  /** What stands in if there is no renderer, or it throws. */
  children?: ReactNode;
}

/** The host's component renders again only if its own props have changed. */
const MemoizedView = memo(
  RendererView,
  (before, after) =>
    before.view === after.view &&
    before.conversation === after.conversation &&
    (before.input === after.input || shallowEqual(Object(before.input), Object(after.input))),
);

/** Draws with a host's renderer. One that has thrown is tried again when its input changes. */
export function Hosted({ render, input, subject, mayThrow, children }: HostedProps): ReactNode {
  const { conversation } = useChat();
  const isReported = useRef(false);
  if (!(render instanceof PortalRenderer)) return children;

  function report(error: unknown): void {
    if (mayThrow || isReported.current) return;
    isReported.current = true;
    conversation.report('renderer-failed', `The renderer of ${subject} failed: ${messageOf(error)}`, error);
  }

  return (
    <CardBoundary key={render.key} resetKey={input} onError={report} fallback={children}>
      <MemoizedView view={render.view} input={input} conversation={conversation} />
    </CardBoundary>
  );
}
