import type { FilePart, TurnPart } from '../../core/view-model/types.js';
import { SentFiles } from '../attachments/sent-files.js';
import { CardView, type CardViewOptions } from '../cards/card-view.js';
import { GroupView } from '../groups/group-view.js';
import type { RendererLoader } from '../markdown/renderer-loader.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import type { PartPool, PartView } from './part-pool.js';
import { ReasoningView, TextView } from './text-view.js';

function createFileView(features: FeatureLoader): PartView<FilePart> {
  const files = new SentFiles(features, { fromAgent: true });
  return { node: files.node, show: (part, settings) => files.show([part.file], settings) };
}

/** Creates the view for a part of a reply. Each type of part has a case here. */
export function createPartView(
  part: TurnPart,
  options: CardViewOptions,
  renderers: RendererLoader,
  pool: PartPool,
): PartView {
  switch (part.type) {
    case 'text':
      return new TextView(renderers);
    case 'reasoning':
      return new ReasoningView(renderers);
    case 'file':
      return createFileView(options.features);
    case 'group':
      return new GroupView(options, pool);
    case 'toolCall':
    case 'activity':
    case 'interrupt':
      return new CardView(options);
  }
}
