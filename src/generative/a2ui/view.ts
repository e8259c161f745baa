import type { ActivityProps, RunOptions } from '../../core/props.js';
import { markdownStyles } from '../../markdown/styles.js';
import { messageOf } from '../../protocol/problems.js';
import { deepEqual, isObject, toPlain } from '../../util/json.js';
import { Container } from '../container.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import { asText } from '../text.js';
import { ActionSender } from './actions.js';
import { indexActivities, type SurfaceActivity, type SurfaceHistory } from './activities.js';
import { catalogsFor } from './catalog.js';
import { applyOperations } from './operations.js';
import { controlStyles } from './styles/controls.js';
import { displayStyles } from './styles/display.js';
import { layoutStyles } from './styles/layout.js';
import { Surface } from './surface.js';
import { isSurfaceData, type SurfaceData } from './surface-data.js';

/** What the card keeps with the thread. */
interface CardState {
  surfaces: Record<string, SurfaceData>;
  /** The id of an action that has not reached the agent. */
  unsentAction?: string;
}

/** The card of one A2UI activity: the surfaces that it created, or a note on why there are none. */
export class ActivityView {
  readonly #host: GenerativeHost;
  readonly #container: Container;
  readonly #actions: ActionSender;
  readonly #surfaces = new Map<string, Surface>();
  #props: ActivityProps | undefined;
  /** The card state that this view last saved or restored. */
  #cardState: unknown;
  #drawnActivity: SurfaceActivity | undefined;
  #firstProblem: string | undefined;
  /** The labels that the card was last drawn with. */
  #labels: object;
  #isDestroyed = false;

  constructor(host: GenerativeHost, parent: HTMLElement) {
    this.#host = host;
    this.#labels = host.labels;
    this.#container = new Container(host, parent, markdownStyles, layoutStyles, displayStyles, controlStyles);
    this.#actions = new ActionSender(host, () => this.#onActionChange());
  }

  get surfaces(): Surface[] {
    return [...this.#surfaces.values()];
  }

  setProps(props: ActivityProps): void {
    const changedElsewhere =
      props.cardState !== this.#props?.cardState && !deepEqual(props.cardState, this.#cardState);
    this.#props = props;
    if (!changedElsewhere) return;
    // The thread has just been restored, or the person has typed in another tab.
    this.#cardState = props.cardState;
    this.#actions.restore(isObject(props.cardState) ? props.cardState.unsentAction : undefined);
    for (const surface of this.#surfaces.values()) this.#restore(surface);
    this.#drawnActivity = undefined;
  }

  /** Draws the card again if its operations have changed, in its own activity or in a later one. */
  sync(): void {
    if (!this.#props) return;
    const activity = indexActivities(this.#host.conversation.turns).byMessageId.get(this.#props.message.id);
    if (activity && !isSameActivity(activity, this.#drawnActivity)) this.#draw(activity);
  }

  /** Takes up the host's current catalog, theme and labels. */
  applyOptions(): void {
    const hasOldCatalog = this.surfaces.some((surface) => !this.#hasCurrentCatalog(surface));
    if (hasOldCatalog && this.#drawnActivity) this.#draw(this.#drawnActivity);
    for (const surface of this.#surfaces.values()) surface.applyTheme();

    if (this.#labels === this.#host.labels) return;
    this.#labels = this.#host.labels;
    for (const surface of this.#surfaces.values()) surface.redraw();
    if (this.#drawnActivity) this.#drawNote();
  }

  beforeRequest(request: RunOptions): void {
    this.#actions.beforeRequest(request);
  }

  destroy(): void {
    this.#isDestroyed = true;
    for (const surface of this.#surfaces.values()) surface.dispose();
    this.#container.remove();
  }

  #draw(activity: SurfaceActivity): void {
    this.#drawnActivity = activity;
    if (activity.error) {
      this.#firstProblem = messageOf(activity.error);
    } else {
      const ids = new Set(activity.surfaces.map(({ surfaceId }) => surfaceId));
      for (const id of this.#surfaces.keys()) if (!ids.has(id)) this.#removeSurface(id);
      const problems = activity.surfaces.flatMap((history) => this.#drawSurface(history, activity.streaming));
      this.#firstProblem = problems[0];
    }
    this.#drawNote();
  }

  /** Returns the surface's problems. */
  #drawSurface({ surfaceId, operations }: SurfaceHistory, streaming: boolean): string[] {
    try {
      const definition = applyOperations(operations);
      if (!definition) {
        this.#removeSurface(surfaceId);
        return [];
      }
      const { problems, missing } = this.#surfaceFor(surfaceId).draw(definition);
      return (streaming ? problems : [...problems, ...missing]).map(({ message }) => message);
    } catch (error) {
      this.#removeSurface(surfaceId);
      return [messageOf(error)];
    }
  }

  #drawNote(): void {
    const container = this.#container;
    const { content, streaming } = this.#drawnActivity!;
    const isVisible = this.surfaces.some(({ componentsModel }) => componentsModel.has('root'));
    // Its operations deleted its own surfaces, or were meant for those of an earlier card.
    const hasNothingToShow =
      Boolean(content.a2ui_operations ?? content.operations) && this.#surfaces.size === 0;

    const actionNote = this.#actions.note;
    if (actionNote) container.showNote(actionNote);
    else if (this.#firstProblem)
      container.showError(isVisible ? 'uiPartial' : 'uiFailed', this.#firstProblem);
    else if (content.status === 'failed') container.showError('uiFailed', asText(content.error));
    else if (isVisible || hasNothingToShow) container.clearNote();
    else if (streaming) container.showProgress(label(this.#host, 'uiBuilding'));
    else container.showNote('uiUnfinished');
  }

  #surfaceFor(id: string): Surface {
    const existing = this.#surfaces.get(id);
    if (existing && this.#hasCurrentCatalog(existing)) return existing;
    this.#removeSurface(id);

    const surface = new Surface(this.#host, id, () => this.#save());
    surface.onAction.subscribe((action) => void this.#actions.send(surface, action));
    surface.onError.subscribe(({ code, message }) => {
      // The official renderer's own errors are not shown, because an expression fails until its data has come.
      if (code === 'DRAW_FAILED') this.#container.showError('uiPartial', message);
    });
    this.#restore(surface);
    this.#surfaces.set(id, surface);
    this.#container.root.append(surface.element);
    return surface;
  }

  #hasCurrentCatalog(surface: Surface): boolean {
    return surface.catalog === catalogsFor(this.#host.a2ui.catalog).renderer;
  }

  #removeSurface(id: string): void {
    this.#surfaces.get(id)?.dispose();
    this.#surfaces.delete(id);
  }

  #onActionChange(): void {
    if (this.#isDestroyed) return;
    this.#save();
    if (this.#drawnActivity) this.#drawNote();
  }

  #save(): void {
    const surfaces = Object.fromEntries(this.surfaces.map((surface) => [surface.id, surface.save()]));
    const state = toPlain<CardState>({ surfaces, unsentAction: this.#actions.save() });
    this.#cardState = state;
    this.#props?.setCardState?.(state);
  }

  #restore(surface: Surface): void {
    const state = this.#cardState;
    const saved = isObject(state) && isObject(state.surfaces) ? state.surfaces[surface.id] : undefined;
    if (isSurfaceData(saved)) surface.restore(saved);
  }
}

function isSameActivity(a: SurfaceActivity, b: SurfaceActivity | undefined): boolean {
  const bodiesOf = ({ surfaces }: SurfaceActivity) =>
    surfaces.flatMap(({ operations }) => operations.map(({ body }) => body));
  return a.content === b?.content && a.streaming === b.streaming && deepEqual(bodiesOf(a), bodiesOf(b));
}
