import type * as a2ui from '@a2ui/web_core/v0_9';
import type { ResolvedChildRef } from '@a2ui/web_core/v0_9/universal';
import type { nothing } from 'lit';
import type { GenerativeHost } from '../../options.js';

export const COMPONENT_TAG = 'copilot-a2ui-node';

/** What a person has done in a component that is not part of the surface's data. */
export interface ComponentState {
  tab: number;
  filter: string;
  /** The field has been changed or left, so its problems are shown. */
  touched: boolean;
  /** A number as it was typed. The data holds 1.5 while the field still shows "1.50". */
  numberText: string;
  /** The step with which a slider was last moved. It stays as fine when the thumb passes a whole number. */
  sliderStep: number;
  /** The media URL that the person agreed to load. */
  allowedUrl: string;
}

/** The element that a component is drawn in, as its view sees it. */
export interface ComponentHost extends HTMLElement {
  readonly context: a2ui.ComponentContext;
  readonly host: GenerativeHost;
  readonly state: Readonly<ComponentState>;
  readonly updateComplete: Promise<unknown>;
  /** Changes `state`, and draws the component again. */
  setState(change: Partial<ComponentState>): void;
  renderChild(child: ResolvedChildRef): unknown;
}

type Exports = typeof a2ui;
/** `Text` for the export `TextApi`, and so on. */
type ComponentName = { [Key in keyof Exports]: Key extends `${infer Name}Api` ? Name : never }[keyof Exports];

/** A basic component's properties once they are bound. A bound value is whatever the data holds, despite its type. */
export type Props<Name extends ComponentName> = Exports[`${Name}Api`] extends a2ui.ComponentApi
  ? a2ui.ResolveA2uiProps<a2ui.InferredComponentApiSchemaType<Exports[`${Name}Api`]>>
  : never;

/** Draws one kind of component. `name` is its accessible name, if it needs one. */
export type View<Name extends ComponentName> = (
  props: Props<Name>,
  node: ComponentHost,
  name: string | typeof nothing,
) => unknown;

export type Views<Names extends ComponentName> = { [Name in Names]: View<Name> };
