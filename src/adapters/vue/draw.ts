import {
  camelize,
  type Component,
  type ComponentOptions,
  h,
  markRaw,
  shallowRef,
  toRaw,
  type VNodeChild,
} from 'vue';

type Props = Record<string, unknown>;

function declaredProps({ props = [], mixins = [], extends: base }: ComponentOptions): string[] {
  const own = Array.isArray(props) ? props : Object.keys(props);
  return [...own.map(camelize), ...[base ?? [], mixins].flat().flatMap(declaredProps)];
}

/** What `defineAsyncComponent` makes. Its props are not known until it has loaded. */
interface AsyncWrapper {
  __asyncLoader?(): Promise<unknown>;
  __asyncResolved?: ComponentOptions;
}

/** Drawing reads it while a component is loading, and so is done again when one has loaded. */
const loads = shallowRef(0);

function definitionOf(component: ComponentOptions & AsyncWrapper): ComponentOptions | undefined {
  if (!component.__asyncLoader || component.__asyncResolved) return component.__asyncResolved ?? component;
  void loads.value;
  component.__asyncLoader().then(
    () => loads.value++,
    () => {},
  ); // The wrapper reports its own failure.
  return undefined;
}

/** The nodes for a host's `render`. Props that a component does not declare would land on its root as attributes. */
export function draw(render: unknown, input: unknown): VNodeChild {
  if (!(render instanceof Object)) return null;
  if (typeof render === 'function' && !('props' in render))
    return render.length < 2 ? render(input) : h(render as Component, input as Props); // It wants a context.
  const component = markRaw(toRaw(render)) as ComponentOptions;
  const definition = definitionOf(component);
  const names = definition ? declaredProps(definition) : [];
  const given = Object.entries(input as Props).filter(([name]) => names.includes(name));
  return h(component as Component, Object.fromEntries(given));
}
