import { markdownStyles } from '../../markdown/styles.js';
import { isObject, type JsonObject } from '../../util/json.js';
import { Card } from '../card.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import { asText } from '../text.js';
import { catalogsFor } from './catalog.js';
import { bySurface, play, type Operation } from './operations.js';
import { styles } from './styles.js';
import { Surface } from './surface.js';

/** One `a2ui-surface` activity: the surfaces that it creates, or the news of their making. */
export class ActivityView {
  readonly #host: GenerativeHost;
  readonly #card: Card;
  /** Every such view of the chat, oldest first. */
  readonly #views: Set<ActivityView>;
  readonly #surfaces = new Map<string, Surface>();
  /** The operations for each surface that is drawn here, by the activity that brought them. */
  readonly #scripts = new Map<string, Map<ActivityView, Operation[]>>();
  #content: JsonObject = {};
  #live = false;

  constructor(host: GenerativeHost, parent: HTMLElement, views: Set<ActivityView>) {
    this.#host = host;
    this.#card = new Card(host, parent, markdownStyles, styles);
    this.#views = views.add(this);
  }

  update({ content, message }: { content: unknown; message: { id: string } }): void {
    this.#content = isObject(content) ? content : {};
    this.#live = this.#host.conversation.activity(message.id)?.live ?? false;
    try {
      this.#distribute(bySurface(this.#content.a2ui_operations ?? []));
    } catch (error) {
      this.#card.fail('uiFailed', error);
    }
  }

  /** Takes up the host's current catalog and theme. */
  refresh(): void {
    for (const surface of this.#surfaces.values()) {
      if (surface.catalog !== catalogsFor(this.#host.a2ui.catalog).drawn) return this.#draw();
      surface.applyTheme();
    }
  }

  destroy(): void {
    this.#views.delete(this);
    for (const surface of this.#surfaces.values()) surface.dispose();
    this.#card.remove();
  }

  /** Operations on a surface that this activity does not create go to the latest activity that did. */
  #distribute(surfaces: Map<string, Operation[]>): void {
    const changed = new Set<ActivityView>([this]);
    for (const id of this.#scripts.keys()) if (!surfaces.has(id)) this.#scripts.delete(id);
    for (const [id, operations] of surfaces) {
      const isOwn = this.#scripts.has(id) || operations.some(({ kind }) => kind === 'createSurface');
      const owner = (isOwn ? undefined : [...this.#views].findLast((view) => view.#scripts.has(id))) ?? this;
      const known = owner.#scripts.get(id)?.get(this)?.length ?? 0;
      for (const { kind, body } of operations.slice(known)) {
        if (kind === 'updateDataModel') owner.#surfaces.get(id)?.yieldAt(asText(body.path));
      }
      owner.#scripts.set(
        id,
        (owner.#scripts.get(id) ?? new Map<ActivityView, Operation[]>()).set(this, operations),
      );
      changed.add(owner);
    }
    for (const view of changed) view.#draw();
  }

  #draw(): void {
    const problems: string[] = [];
    const drawn = new Set<string>();
    for (const [id, script] of this.#scripts) {
      try {
        const blueprint = play([...script.values()].flat());
        if (!blueprint) continue;
        const outcome = this.#surface(id).draw(blueprint);
        drawn.add(id);
        problems.push(...outcome.problems);
        if (!this.#live)
          problems.push(...outcome.missing.map((child) => `The component “${child}” never came.`));
      } catch (error) {
        problems.push((error as Error).message);
      }
    }
    for (const id of this.#surfaces.keys()) if (!drawn.has(id)) this.#drop(id);
    this.#explain(problems[0]);
  }

  #explain(problem: string | undefined): void {
    const { status, error, a2ui_operations: operations } = this.#content;
    const visible = [...this.#surfaces.values()].some(({ componentsModel }) => componentsModel.has('root'));
    if (problem) this.#card.fail(visible ? 'uiPartial' : 'uiFailed', problem);
    else if (status === 'failed') this.#card.fail('uiFailed', asText(error));
    else if (visible || (operations && this.#surfaces.size === 0)) this.#card.say();
    else if (this.#live) this.#card.wait(label(this.#host, 'uiBuilding'));
    else this.#card.say('uiUnfinished');
  }

  #surface(id: string): Surface {
    const known = this.#surfaces.get(id);
    if (known?.catalog === catalogsFor(this.#host.a2ui.catalog).drawn) return known;
    this.#drop(id);
    const surface = new Surface(this.#host, id);
    // The renderer's own errors are left out: an expression fails as a matter of course until its data has come.
    surface.onError.subscribe(({ code, message }) => {
      if (code === 'DRAW_FAILED') this.#card.fail('uiPartial', message);
    });
    this.#surfaces.set(id, surface);
    this.#card.root.append(surface.element);
    return surface;
  }

  #drop(id: string): void {
    this.#surfaces.get(id)?.dispose();
    this.#surfaces.delete(id);
  }
}
