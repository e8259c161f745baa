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
import type { AnyCallProps } from '../../core/props.js';
import type { Mountable } from '../../core/registry/types.js';

/**
 * A function for each card, which checks its view after every pass of change detection. Cards are not
 * attached to the application, because there one that throws would end the pass for all that come after it.
 */
const CARD_CHECKS = new InjectionToken<Set<() => void>>('copilot-chat cards', {
  factory() {
    const checks = new Set<() => void>();
    afterEveryRender({ earlyRead: () => checks.forEach((check) => check()) });
    return checks;
  },
});

const toAngular = (props: AnyCallProps): object =>
  props.status === 'inProgress' ? { ...props, status: 'in-progress' } : props;

/** Draws cards with a component, whose dependencies come from the current injection context. */
export function injectRenderer(
  field: string,
  component: Type<unknown> | undefined,
): Mountable<AnyCallProps> | undefined {
  if (!component) return undefined;
  const mirror = reflectComponentType(component);
  if (!mirror) throw new TypeError(`"${field}" must be a class with @Component.`);
  const hasInput = mirror.inputs.some(({ templateName }) => templateName === 'toolCall');
  const [zone, checks, app] = [inject(NgZone), inject(CARD_CHECKS), inject(ApplicationRef)];
  const [environmentInjector, elementInjector] = [inject(EnvironmentInjector), inject(Injector)];

  // A renderer outlives its injector, and one of a route that has been destroyed refuses every request.
  const injectors = (): Parameters<typeof createComponent>[1] =>
    environmentInjector.destroyed
      ? { environmentInjector: app.injector }
      : { environmentInjector, elementInjector };

  return {
    mount(host, fail) {
      let card: ComponentRef<unknown> | undefined;

      function destroy(): void {
        const last = card;
        card = undefined;
        checks.delete(check);
        last?.location.nativeElement.remove();
        last?.destroy();
      }

      function attempt(action: () => void): void {
        try {
          action();
        } catch (error) {
          fail(error);
          destroy();
        }
      }

      const check = (): void => zone.run(() => attempt(() => card?.changeDetectorRef.detectChanges()));

      function draw(props: AnyCallProps): void {
        if (!card) {
          card = createComponent(component!, injectors());
          host.append(card.location.nativeElement);
          checks.add(check);
        }
        if (hasInput) card.setInput('toolCall', toAngular(props));
        card.changeDetectorRef.detectChanges();
      }

      return { update: (props) => zone.run(() => attempt(() => draw(props))), destroy };
    },
  };
}
