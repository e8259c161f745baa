import { nothing } from 'lit';
import type { ActivityProps } from '../../core/props.js';
import type { Mountable } from '../../core/registry/types.js';
import { ConditionalContext } from '../conditional-context.js';
import type { GenerativeHost, Installation } from '../options.js';
import { ACTIVITY_TYPE, V1_ACTIVITY_TYPE } from './activities.js';
import { clientDataModel, validationErrors } from './agent-reports.js';
import { catalogsFor } from './catalog.js';
import { ActivityView } from './view.js';

/** The A2UI middleware finds the catalog by this exact description. */
const CATALOG_DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

/** The catalog refers to these types without defining them. */
const COMMON_TYPES = [
  'ComponentId: the id of another component.',
  'ChildList: an array of ids, or {"componentId", "path"} to repeat one component for each item of a list in the data.',
  'DynamicString, DynamicNumber, DynamicBoolean, DynamicStringList: a literal, {"path": "/pointer/into/data"},',
  'or {"call": <function>, "args": {…}}. An input must have a path as its value, and writes to it.',
  'Checkable: "checks": [{"condition": <DynamicBoolean>, "message": <string>}]. A failing check disables a Button.',
  'Action: {"event": {"name", "context": {<key>: <dynamic value>}}} is sent to you, with only what its context names.',
  '{"functionCall": {"call": "openUrl", "args": {"url"}}} opens a link.',
  'A surface may be as narrow as 300px, so keep rows short.',
].join(' ');

/** The middleware has no field for A2UI's error messages, so they go to the model as context. */
const ERRORS_DESCRIPTION = 'A2UI errors: these parts of your last surfaces could not be shown to the user';

/** Mounts a view for each activity, and keeps `views` up to date. */
function activityRenderer(host: GenerativeHost, views: Set<ActivityView>): Mountable<ActivityProps> {
  // One activity can change the surfaces of another, so every view checks its own after any change.
  const syncAll = (): void => views.forEach((view) => view.sync());
  return {
    mount(parent) {
      const view = new ActivityView(host, parent);
      views.add(view);
      return {
        update(props) {
          view.setProps(props);
          syncAll();
        },
        destroy() {
          views.delete(view);
          view.destroy();
          syncAll();
        },
      };
    },
  };
}

/** Draws `a2ui-surface` activities, and tells the agent what they may hold. */
export function install(host: GenerativeHost): Installation {
  const { conversation } = host;
  const { builtins } = conversation;
  const views = new Set<ActivityView>();
  const render = activityRenderer(host, views);
  const errorContext = new ConditionalContext(host);
  const undos = [
    builtins.registerActivityRenderer({ activityType: ACTIVITY_TYPE, render }),
    builtins.registerActivityRenderer({ activityType: V1_ACTIVITY_TYPE, render }),
    builtins.registerRenderTool({ name: 'render_a2ui', render: () => nothing, renderError: () => nothing }),
    builtins.addContext({
      description: CATALOG_DESCRIPTION,
      value: () => catalogsFor(host.a2ui.catalog).agentJson,
    }),
    builtins.addContext({ description: 'The common types of A2UI', value: COMMON_TYPES }),
    () => errorContext.clear(),
  ];
  return {
    undos,
    prepare(request) {
      if (!request) return {};
      for (const view of views) view.beforeRequest(request);
      const errors = validationErrors(conversation.turns, host.a2ui.catalog);
      if (errors.length > 0) errorContext.set(ERRORS_DESCRIPTION, JSON.stringify(errors));
      else errorContext.clear();
      return clientDataModel([...views].flatMap((view) => view.surfaces));
    },
    refresh: () => views.forEach((view) => view.applyOptions()),
  };
}
