// `onErrorCaptured` names an error's source with a string that differs between Vue's builds, and not with its
// `ErrorCodes` value. To learn the strings for listeners, this module has Vue handle a probe under each code.
import { ErrorCodes, getCurrentInstance, handleError, onErrorCaptured } from 'vue';

const PROBE = Symbol('probe');
const listenerSources = new Set<string>();

/** Call this in the setup of a direct child of a component that uses `onRenderError`. */
export function learnListenerSources(): void {
  if (listenerSources.size > 0) return;
  for (const code of [ErrorCodes.NATIVE_EVENT_HANDLER, ErrorCodes.COMPONENT_EVENT_HANDLER]) {
    handleError(PROBE, getCurrentInstance(), code);
  }
}

/** Captures the errors of a component's descendants. Those of event listeners go on to the app's handler. */
export function onRenderError(callback: (error: unknown) => void): void {
  onErrorCaptured((error: unknown, _instance, source) => {
    if (error === PROBE) listenerSources.add(source);
    else if (listenerSources.has(source)) return true;
    else callback(error);
    return false;
  });
}
