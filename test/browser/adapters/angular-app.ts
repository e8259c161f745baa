import '@angular/compiler';
import { Component, CUSTOM_ELEMENTS_SCHEMA } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { afterTest, container } from './support.js';

let components = 0;

/** A component whose members are what `setup` returns. */
export function component(template, setup = () => ({}), metadata = {}) {
  class Instance {
    constructor() {
      Object.assign(this, setup());
    }
  }
  const selector = `app-${components++}`;
  // Angular derives a component's id from its metadata, and warns if two are alike.
  const host = { 'data-component': selector };
  return Component({ selector, template, host, schemas: [CUSTOM_ELEMENTS_SCHEMA], ...metadata })(Instance);
}

export function bootstrapWith(changeDetection) {
  return async function bootstrap(
    providers,
    template = '<copilot-chat />',
    setup?,
    metadata?,
    parent = container(),
  ) {
    const selector = parent.appendChild(document.createElement(`root-${components++}`)).localName;
    const Root = component(template, setup, { ...metadata, selector });
    const { log } = console;
    console.log = () => {}; // Angular announces its development mode.
    afterTest(() => (console.log = log));
    const app = await bootstrapApplication(Root, { providers: [changeDetection(), ...providers] });
    afterTest(() => app.destroy());
    await app.whenStable();
    return app;
  };
}
