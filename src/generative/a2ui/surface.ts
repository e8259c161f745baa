import { ComponentContext, ComponentModel, DataModel, SurfaceModel } from '@a2ui/web_core/v0_9';
import { renderA2uiNode, type WebComponentImplementation } from '@a2ui/web_core/v0_9/universal';
import { nothing, render } from 'lit';
import { isObject, type JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import { asText } from '../text.js';
import { catalogsFor } from './catalog.js';
import { acceptProperties, inspectTree } from './inspect.js';
import { merge } from './merge.js';
import type { Blueprint } from './operations.js';

/** A surface on screen. It is brought into line with each new blueprint in place, so its fields live on. */
export class Surface extends SurfaceModel<WebComponentImplementation> {
  readonly host: GenerativeHost;
  readonly element = document.createElement('div');
  /** The actions whose runs have not ended. */
  readonly #underWay = new Set<string>();
  #settings: JsonObject = {};
  #agentData: unknown = {};
  #sentData: unknown;

  constructor(host: GenerativeHost, id: string) {
    super(id, catalogsFor(host.a2ui.catalog).drawn);
    this.host = host;
    this.element.className = 'surface';
    this.onAction.subscribe((action) => void this.#send(action));
  }

  /** Gives what had to be left out, and the ids that are still to come. Throws if nothing can be drawn. */
  draw({ settings, components, data, problems }: Blueprint): { problems: string[]; missing: string[] } {
    const accepted = new Map<string, JsonObject>();
    const refused = [...problems];
    for (const [id, definition] of components) {
      try {
        accepted.set(id, { ...acceptProperties(definition, this.catalog), component: definition.component });
      } catch (error) {
        refused.push((error as Error).message);
      }
    }
    const shown: unknown = this.dataModel.get('/');
    const merged = merge({ before: this.#agentData, after: data, shown, sent: this.#sentData }) as JsonObject;
    const missing = inspectTree(accepted, new DataModel(merged), this.catalog);

    this.#settings = settings;
    this.#agentData = data;
    if (merged !== shown) this.dataModel.set('/', structuredClone(merged));
    this.#setComponents(accepted);
    this.applyTheme();
    render(
      accepted.has('root') ? renderA2uiNode(new ComponentContext(this, 'root'), this.catalog) : nothing,
      this.element,
    );
    return { problems: refused, missing: [...missing].filter((id) => !components.has(id)) };
  }

  /** Lets the next blueprint overwrite what was sent from `path`, even with the value that the agent gave before. */
  yieldAt(path: string): void {
    const sent: unknown = new DataModel(this.#sentData as JsonObject).get(path);
    if (this.#sentData)
      this.#agentData = new DataModel(this.#agentData as JsonObject)
        .set(path, structuredClone(sent))
        .get('/');
  }

  /** The host's theme wins over the agent's, and that over the chat's tokens. */
  applyTheme(): void {
    const { style } = this.element;
    const { primaryColor, ...properties } = this.host.a2ui.theme ?? {};
    const suggested = isObject(this.#settings.theme) ? asText(this.#settings.theme.primaryColor) : '';
    const primary = primaryColor ?? /^#[\da-f]{6}$/i.exec(suggested)?.[0];
    style.cssText = '';
    if (primary) {
      style.setProperty('--a2ui-color-primary', primary);
      // Black on a light colour, white on a dark one.
      style.setProperty(
        '--a2ui-color-on-primary',
        `oklch(from ${primary} clamp(0, (0.6 - l) * 1000, 1) 0 0)`,
      );
    }
    for (const [name, value] of Object.entries(properties))
      if (name.startsWith('--')) style.setProperty(name, value);
  }

  override dispose(): void {
    this.element.remove();
    super.dispose();
  }

  #setComponents(wanted: ReadonlyMap<string, JsonObject>): void {
    const models = this.componentsModel;
    const gone = [...models.values].filter(({ id, type }) => wanted.get(id)?.component !== type);
    for (const { id } of gone) models.removeComponent(id);

    for (const [id, { component, ...given }] of wanted) {
      const model = models.get(id);
      if (!model) {
        models.addComponent(new ComponentModel(id, component as string, given, this.catalog));
        continue;
      }
      // The binder keeps a property until it is overwritten, and does not wake a parent whose child was removed.
      const properties = {
        ...Object.fromEntries(Object.keys(model.properties).map((key) => [key, undefined])),
        ...given,
      };
      if (gone.length > 0) model.properties = properties;
      else model.applyUpdate(properties, undefined);
    }
  }

  async #send(userAction: { name: string; sourceComponentId: string; context: unknown }): Promise<void> {
    const key = JSON.stringify([userAction.name, userAction.sourceComponentId, userAction.context]);
    if (this.#underWay.has(key)) return;
    this.#underWay.add(key);
    this.#sentData = structuredClone(this.dataModel.get('/'));

    // Copied, as the run may be queued while the person goes on typing.
    const forwardedProps: JsonObject = { a2uiAction: { userAction: structuredClone(userAction) } };
    if (this.#settings.sendDataModel === true) {
      forwardedProps.a2uiClientDataModel = { version: 'v0.9', surfaces: { [this.id]: this.#sentData } };
    }
    try {
      await this.host.conversation.run({ forwardedProps });
    } finally {
      this.#underWay.delete(key);
    }
  }
}
