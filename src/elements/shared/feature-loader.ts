import type { CSSResult } from 'lit';
import { LazyModule } from '../../util/lazy-module.js';

/** The module of an optional feature. Its styles are added to the chat when it loads. */
interface Feature {
  styles: CSSResult;
}

/** Imports a feature. The function identifies the feature, so define it once, at the top of a module. */
type Importer<F extends Feature = Feature> = () => Promise<F>;

/** The chats of a page share each feature's module. */
const modules = new Map<Importer, LazyModule<Feature>>();

/** Gives one chat its optional features, each on first use and together with its styles. */
export class FeatureLoader {
  readonly #host: Element;
  readonly #onRefused: () => void;
  readonly #requested = new Set<LazyModule<Feature>>();
  readonly #styled = new Set<Feature>();

  /** `onRefused` is called when `load` fails, which means that something a person asked for did not happen. */
  constructor(host: Element, onRefused: () => void) {
    this.#host = host;
    this.#onRefused = onRefused;
  }

  /** Returns the feature if it has loaded. Otherwise it starts loading, and calls `onLoad` once it is there. */
  get<F extends Feature>(importer: Importer<F>, onLoad: () => void): F | undefined {
    const feature = this.#moduleOf(importer).get(onLoad);
    if (feature) this.#adoptStyles(feature);
    return feature;
  }

  /** Resolves to the feature, or to `undefined` if it cannot be fetched. */
  async load<F extends Feature>(importer: Importer<F>): Promise<F | undefined> {
    const feature = await this.#moduleOf(importer).load();
    if (feature) this.#adoptStyles(feature);
    else this.#onRefused();
    return feature;
  }

  /** Resolves when every requested feature has loaded or failed, and its `onLoad` callbacks have run. */
  async settled(): Promise<void> {
    await Promise.all([...this.#requested].map((module) => module.loading));
  }

  #moduleOf<F extends Feature>(importer: Importer<F>): LazyModule<F> {
    const module = modules.get(importer) ?? new LazyModule(importer);
    modules.set(importer, module);
    this.#requested.add(module);
    return module as LazyModule<F>;
  }

  #adoptStyles(feature: Feature): void {
    if (this.#styled.has(feature)) return;
    this.#styled.add(feature);
    const root = this.#host.shadowRoot!;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, feature.styles.styleSheet!];
  }
}
