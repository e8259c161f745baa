import { nothing } from 'lit';
import type { GenerativeHost, Installation } from '../options.js';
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

/** Draws `a2ui-surface` activities, and tells the agent what they may hold. */
export function install(host: GenerativeHost): Installation {
  const { builtins } = host.conversation;
  const views = new Set<ActivityView>();
  const undos = [
    builtins.registerActivityRenderer({
      activityType: 'a2ui-surface',
      render: { mount: (parent) => new ActivityView(host, parent, views) },
    }),
    builtins.registerRenderTool({ name: 'render_a2ui', render: () => nothing, renderError: () => nothing }),
    builtins.addContext({
      description: CATALOG_DESCRIPTION,
      value: () => catalogsFor(host.a2ui.catalog).told,
    }),
    builtins.addContext({ description: 'The common types of A2UI', value: COMMON_TYPES }),
  ];
  return { undos, refresh: () => views.forEach((view) => view.refresh()) };
}
