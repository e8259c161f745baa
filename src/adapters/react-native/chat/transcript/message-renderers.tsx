import type { ReactNode } from 'react';
import type { MessageRendererConfig } from '../../../../core/registry/types.js';
import type { Turn } from '../../../../core/view-model/types.js';
import { PortalRenderer } from '../../../shared/portals.js';
import { Hosted } from '../shared/hosted.js';
import { onRegistryChanges, useWatched } from '../shared/use-watched.js';

interface MessageRenderersProps {
  turn: Turn;
  position: MessageRendererConfig['position'];
}

/** What the host adds at one position of a turn, in the order of registration. */
export function MessageRenderers({ turn, position }: MessageRenderersProps): ReactNode {
  const configs = useWatched(({ scope }) => scope.visible('message'), onRegistryChanges);
  return configs
    .filter((config) => config.position === position && (!config.role || config.role === turn.role))
    .map(
      ({ render }) =>
        render instanceof PortalRenderer && (
          <Hosted key={render.key} render={render} input={turn} subject={`messages at "${position}"`} />
        ),
    );
}
