import type { CSSResult } from 'lit';

/** The module of an optional feature. Its styles are added to the chat when it loads. */
interface Feature {
  styles: CSSResult;
}

/** Imports a feature. The function identifies the feature, so define it once, at the top of a module. */
type Importer<F extends Feature = Feature> = () => Promise<F>;

/** Loads optional features for one chat, each on its first use. */
export class FeatureLoader {
  readonly #host: Element;
  readonly #onError: (error: unknown) => void;
  readonly #requests = new Map<Importer, Promise<Feature | undefined>>();
  readonly #loaded = new Map<Importer, Feature>();

  /** `onError` is called once for each feature that cannot be fetched. */
  constructor(host: Element, onError: (error: unknown) => void) {
    this.#host = host;
    this.#onError = onError;
  }

  /** Returns the feature if it has loaded. Otherwise it starts loading, and calls `onLoad` if that succeeds. */
  get<F extends Feature>(importer: Importer<F>, onLoad: () => void): F | undefined {
    const feature = this.#loaded.get(importer);
    if (!feature) void this.load(importer).then((loaded) => loaded && onLoad());
    return feature as F | undefined;
  }

  /** Resolves to the feature, or to `undefined` if it cannot be fetched. */
  load<F extends Feature>(importer: Importer<F>): Promise<F | undefined> {
    const request = this.#requests.get(importer) ?? this.#import(importer);
    this.#requests.set(importer, request);
    return request as Promise<F | undefined>;
  }

  /** Resolves when every requested feature has loaded or failed, and its `onLoad` callbacks have run. */
  async settled(): Promise<void> {
    await Promise.all(this.#requests.values());
  }

  async #import(importer: Importer): Promise<Feature | undefined> {
    try {
      const feature = await importer();
      const root = this.#host.shadowRoot!;
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, feature.styles.styleSheet!];
      this.#loaded.set(importer, feature);
      return feature;
    } catch (error) {
      this.#onError(error);
      return undefined;
    }
  }
}
