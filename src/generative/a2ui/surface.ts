import { ComponentContext, ComponentModel, SurfaceModel } from '@a2ui/web_core/v0_9';
import { renderA2uiNode, type WebComponentImplementation } from '@a2ui/web_core/v0_9/universal';
import { type LitElement, nothing, render } from 'lit';
import type { JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import { catalogsFor } from './catalog.js';
import { moveFocusWithRow } from './focus.js';
import { followRow } from './merge.js';
import type { SurfaceDefinition } from './operations.js';
import {
  emptySurfaceData,
  filledPaths,
  mergeDefinition,
  versionsOf,
  withoutSecrets,
  type SurfaceData,
} from './surface-data.js';
import { applyTheme } from './theme.js';
import { validateSurface, type ValidatedSurface } from './validate.js';
import { COMPONENT_TAG } from './views/types.js';

/** A surface on screen. Each new definition is applied in place, so its fields keep their focus and their values. */
export class Surface extends SurfaceModel<WebComponentImplementation> {
  readonly host: GenerativeHost;
  readonly element = document.createElement('div');
  #settings: JsonObject = {};
  /** `shown` is left out, because the data model holds it. */
  #history: Omit<SurfaceData, 'shown'> = emptySurfaceData();
  #secretPaths: string[] = [];
  #isSettingData = false;

  /** `onInput` is called whenever a person has changed the data. */
  constructor(host: GenerativeHost, id: string, onInput: () => void) {
    super(id, catalogsFor(host.a2ui.catalog).renderer);
    this.host = host;
    this.element.className = 'surface';
    this.dataModel.subscribe('/', () => {
      if (!this.#isSettingData) onInput();
    });
  }

  /** Whether the agent asked to be sent this surface's data with every request. */
  get sendsData(): boolean {
    return this.#settings.sendDataModel === true;
  }

  /** Whether it has a password field, or still holds what was typed into one. That must not be stored. */
  get hasSecrets(): boolean {
    return this.#secretPaths.length > 0;
  }

  get #data(): SurfaceData {
    return { ...this.#history, shown: this.dataModel.get('/') };
  }

  /** Returns a copy of the data that is on screen. */
  copyValues(): unknown {
    return structuredClone(this.dataModel.get('/'));
  }

  /** Records that the agent has been sent these values. From now on it may overwrite them. */
  markSent(values: unknown): void {
    this.#history = { ...this.#history, sent: values };
  }

  /** Returns the data to store with the thread. */
  save(): SurfaceData {
    return withoutSecrets(this.#data, this.#secretPaths);
  }

  restore(data: SurfaceData): void {
    this.#setData(data);
  }

  /** Draws a definition, and returns what is wrong with it. Throws if nothing can be drawn. */
  draw(definition: SurfaceDefinition): ValidatedSurface {
    const current = this.#data;
    const merged = mergeDefinition(current, definition);
    const validated = validateSurface(definition, merged.shown, this.catalog);

    this.#settings = definition.settings;
    moveFocusWithRow(this.element, (path) => followRow(path, versionsOf(current, definition)));
    // A password stays in the data after its field has gone, as in the next step of a form.
    this.#secretPaths = [...new Set([...validated.secretPaths, ...filledPaths(merged, this.#secretPaths)])];
    this.#setData(merged);
    this.#setComponents(validated.components);
    this.applyTheme();

    const hasRoot = validated.components.has('root');
    render(
      hasRoot ? renderA2uiNode(new ComponentContext(this, 'root'), this.catalog) : nothing,
      this.element,
    );
    return validated;
  }

  applyTheme(): void {
    applyTheme(this.element, this.host.a2ui.theme, this.#settings.theme);
  }

  /** Draws each component again, with the chat's current labels and rules for media. */
  redraw(): void {
    for (const component of this.element.querySelectorAll<LitElement>(COMPONENT_TAG))
      component.requestUpdate();
  }

  override dispose(): void {
    this.element.remove();
    super.dispose();
  }

  #setData({ shown, ...history }: SurfaceData): void {
    this.#history = history;
    if (shown === this.dataModel.get('/')) return;
    this.#isSettingData = true;
    try {
      this.dataModel.set('/', structuredClone(shown));
    } finally {
      this.#isSettingData = false;
    }
  }

  #setComponents(wanted: ReadonlyMap<string, JsonObject>): void {
    const models = this.componentsModel;
    const removed = [...models.values].filter(({ id, type }) => wanted.get(id)?.component !== type);
    for (const { id } of removed) models.removeComponent(id);

    for (const [id, { component, ...given }] of wanted) {
      const model = models.get(id);
      if (!model) {
        models.addComponent(new ComponentModel(id, component as string, given, this.catalog));
        continue;
      }
      // The official binder keeps a property until it is overwritten, so those that are gone are set to undefined.
      const cleared = Object.fromEntries(Object.keys(model.properties).map((key) => [key, undefined]));
      const properties = { ...cleared, ...given };
      // The binder does not redraw a parent whose child was removed. Assigning forces that, even with equal properties.
      if (removed.length > 0) model.properties = properties;
      else model.applyUpdate(properties, undefined);
    }
  }
}
