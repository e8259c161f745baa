import type * as a2ui from '@a2ui/web_core/v0_9';
import type { nothing } from 'lit';
import type { BasicNode } from './node.js';

type Apis = typeof a2ui;
type Name = { [Key in keyof Apis]: Key extends `${infer Type}Api` ? Type : never }[keyof Apis];

/** A basic component's properties once they are bound. A bound value is whatever the data holds, despite its type. */
export type Props<Type extends Name> = Apis[`${Type}Api`] extends a2ui.ComponentApi
  ? a2ui.ResolveA2uiProps<a2ui.InferredComponentApiSchemaType<Apis[`${Type}Api`]>>
  : never;

/** How each of some components is drawn. `name` is its accessible name, if the agent gave one. */
export type Views<Types extends Name> = {
  [Type in Types]: (props: Props<Type>, node: BasicNode, name: string | typeof nothing) => unknown;
};
