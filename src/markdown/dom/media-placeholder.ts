export interface MediaPlaceholderOptions {
  /** The server that the media would be requested from. */
  host: string;
  /** What the button says. `{host}` is filled in. */
  label: string;
  /** What the agent says that the media shows. It may be empty. */
  description: string;
  /** Called on a click. It replaces the button by the media, and moves the focus there. */
  load(): void;
}

/**
 * The button that stands in for media that `media-origins` does not allow. It names the host, so that a
 * person knows whom a click will contact. It holds a `.description` if there is one, and then the label.
 */
export function mediaPlaceholder(options: MediaPlaceholderOptions): HTMLButtonElement {
  const { host, description, load } = options;
  const label = options.label.replace('{host}', () => host);

  const button = document.createElement('button');
  button.type = 'button';
  // A small placeholder hides its text, so the attributes say it too.
  button.title = label;
  button.ariaLabel = `${description} ${label}`.trim();
  if (description) button.append(span('description', `${description} `));
  button.append(span('label', label));
  button.onclick = (event) => {
    // The media may be inside a link or another button, which this click is not meant for.
    event.preventDefault();
    event.stopPropagation();
    load();
  };
  return button;
}

function span(className: string, text: string): HTMLElement {
  const element = document.createElement('span');
  element.className = className;
  element.textContent = text;
  return element;
}
