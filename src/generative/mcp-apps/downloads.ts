import { saveFile } from '../../elements/shared/save-file.js';
import { webUrl } from '../../markdown/urls.js';
import { isObject, type JsonObject } from '../../util/json.js';
import { openLink } from '../links.js';
import { asText } from '../text.js';
import { bytesOfResource, objectsIn } from './content.js';
import type { McpServer } from './server.js';

const MAX_FILES = 20;

/** One file that an app offers. Nothing is fetched or saved before `start` is called. */
export interface Download {
  /** What the person is asked to confirm. */
  description: string;
  start(): Promise<void> | void;
}

/** Reads the `contents` of a `ui/download-file` request. Throws if they are not a list of resources. */
export function readDownloads(contents: unknown, server: McpServer): Download[] {
  const items = objectsIn(contents);
  if (items.length === 0 || items.length > MAX_FILES) {
    throw new Error(`A download must have from 1 to ${MAX_FILES} files.`);
  }
  return items.map((item) => {
    if (item.type === 'resource' && isObject(item.resource)) return embeddedDownload(item.resource);
    if (item.type === 'resource_link') return linkedDownload(asText(item.uri), server);
    throw new Error('A download must be a resource or a resource link.');
  });
}

function embeddedDownload(resource: JsonObject): Download {
  const name = fileName(asText(resource.uri));
  const bytes = bytesOfResource(resource);
  return { description: name, start: () => saveFile(name, bytes) };
}

/** A web address opens in a new tab, since a page cannot save from another origin. Other URIs are the server's. */
function linkedDownload(uri: string, server: McpServer): Download {
  const name = fileName(uri);
  const url = URL.canParse(uri) ? webUrl(uri) : undefined;
  if (url) return { description: `${name} (${url.host})`, start: () => void openLink(url.href) };
  return {
    description: name,
    async start() {
      const [resource] = await server.readResource(uri);
      if (!resource) throw new Error(`The server has nothing at ${uri}.`);
      saveFile(name, bytesOfResource(resource));
    },
  };
}

/** Returns the last segment of a URI's path, without the invisible characters that could disguise its extension. */
function fileName(uri: string): string {
  const [path = ''] = uri.split(/[?#]/);
  const segment = path.split('/').findLast(Boolean) ?? '';
  return decodeSegment(segment).replace(/[\p{C}/\\]/gu, '') || 'download';
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // Apps also write plain names such as "100%.csv".
    return segment;
  }
}
