import {
  afterEveryRender,
  ApplicationRef,
  type ComponentRef,
  createComponent,
  EnvironmentInjector,
  inject,
  InjectionToken,
  Injector,
  NgZone,
  reflectComponentType,
  type Type,
} from '@angular/core';
import type { Mountable } from '../../core/registry/types.js';

/**
 * Each card's function for checking its view, called after every pass of change detection. Cards are not
 * attached to the application, because there a card that throws would end the pass for all later views.
 */
const CARD_CHECKS = new InjectionToken<Set<() => void>>('copilot-chat cards', {
  factory() {
    const checks = new Set<() => void>();
    afterEveryRender({ earlyRead: () => checks.forEach((check) => check()) });
    return checks;
  },
});

const toAngularProps = (props: object): object =>
  'status' in props && props.status === 'inProgress' ? { ...props, status: 'in-progress' } : props;

/** In place of an input's name: each of the props goes to the input of its own name. */
export const ARGUMENTS = Symbol('one input for each argument');

/** Draws cards with a component, whose dependencies come from the current injection context. */
export function injectRenderer(
  field: string,
  component: Type<unknown> | undefined,
  input: string | typeof ARGUMENTS = 'toolCall',
): Mountable<object> | undefined {
  if (!component) return undefined;
  const mirror = reflectComponentType(component);
  if (!mirror) throw new TypeError(`"${field}" must be a class with @Component.`);
  const inputNames = mirror.inputs.map(({ templateName }) => templateName);
  const zone = inject(NgZone);
  const checks = inject(CARD_CHECKS);
  const app = inject(ApplicationRef);
  const environmentInjector = inject(EnvironmentInjector);
  const elementInjector = inject(Injector);

  // A renderer can outlive its route, whose destroyed injector then throws on every request.
  const injectors = (): Parameters<typeof createComponent>[1] =>
    environmentInjector.destroyed
      ? { environmentInjector: app.injector }
      : { environmentInjector, elementInjector };

  return {
    mount(host, fail) {
      let card: ComponentRef<unknown> | undefined;

      function destroy(): void {
        const destroyed = card;
        card = undefined;
        checks.delete(check);
        destroyed?.location.nativeElement.remove();
        destroyed?.destroy();
      }

      function runOrFail(action: () => void): void {
        try {
          action();
        } catch (error) {
          fail(error);
          destroy();
        }
      }

      const check = (): void => zone.run(() => runOrFail(() => card?.changeDetectorRef.detectChanges()));

      function draw(props: object): void {
        if (!card) {
          card = createComponent(component!, injectors());
          host.append(card.location.nativeElement);
          checks.add(check);
        }
        const values = input === ARGUMENTS ? props : { [input]: toAngularProps(props) };
        for (const [name, value] of Object.entries(values)) {
          if (inputNames.includes(name)) card.setInput(name, value);
        }
        card.changeDetectorRef.detectChanges();
      }

      return { update: (props) => zone.run(() => runOrFail(() => draw(props))), destroy };
    },
  };
}
