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

/** A card reads this while its async component is loading, so that it renders again once a load has ended. */
const loadCount = shallowRef(0);

/** The component that declares the props, or `undefined` while it is still loading. */
function definitionOf(component: ComponentOptions & AsyncWrapper): ComponentOptions | undefined {
  if (!component.__asyncLoader || component.__asyncResolved) return component.__asyncResolved ?? component;
  void loadCount.value;
  component.__asyncLoader().then(
    () => loadCount.value++,
    () => {}, // The wrapper reports its own failure.
  );
  return undefined;
}

/**
 * Returns the nodes for a host's `render`. A component gets only the props that it declares, because Vue would
 * put the others on its root element as attributes.
 */
export function draw(render: unknown, input: unknown): VNodeChild {
  if (!(render instanceof Object)) return null;
  if (typeof render === 'function' && !('props' in render)) {
    // A function with a second parameter expects Vue's context, which it gets only as a functional component.
    return render.length < 2 ? render(input) : h(render as Component, input as Props);
  }
  const component = markRaw(toRaw(render)) as ComponentOptions;
  const definition = definitionOf(component);
  const names = definition ? declaredProps(definition) : [];
  const given = Object.entries(input as Props).filter(([name]) => names.includes(name));
  return h(component as Component, Object.fromEntries(given));
}
