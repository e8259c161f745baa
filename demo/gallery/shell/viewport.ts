import {
  mdiCellphone,
  mdiFormatPilcrowArrowLeft,
  mdiFormatPilcrowArrowRight,
  mdiMonitor,
  mdiTablet,
  mdiCircleHalfFull,
  mdiWeatherNight,
  mdiWhiteBalanceSunny,
} from '@mdi/js';
import { html, type TemplateResult } from 'lit';
import { segmented } from './widgets.js';

/** How the preview is shown. The settings stay when the viewer opens another story. */
export const viewport = { scheme: 'light dark', width: '', direction: 'ltr' };

const CHOICES = {
  width: [
    { value: '', label: 'Full width', icon: mdiMonitor },
    { value: '600', label: '600 pixels wide', icon: mdiTablet },
    { value: '360', label: '360 pixels wide', icon: mdiCellphone },
  ],
  direction: [
    { value: 'ltr', label: 'Left to right', icon: mdiFormatPilcrowArrowRight },
    { value: 'rtl', label: 'Right to left', icon: mdiFormatPilcrowArrowLeft },
  ],
  scheme: [
    { value: 'light dark', label: 'System theme', icon: mdiCircleHalfFull },
    { value: 'light', label: 'Light theme', icon: mdiWhiteBalanceSunny },
    { value: 'dark', label: 'Dark theme', icon: mdiWeatherNight },
  ],
};

export function viewportControls(onChange: () => void): TemplateResult {
  const controls = (['width', 'direction', 'scheme'] as const).map((setting) =>
    segmented(setting === 'scheme' ? 'theme' : setting, CHOICES[setting], viewport[setting], (value) => {
      viewport[setting] = value;
      onChange();
    }),
  );
  return html`${controls}`;
}

export function applyViewport(frame: HTMLIFrameElement | null): void {
  document.documentElement.style.colorScheme = viewport.scheme;
  const page = frame?.contentDocument?.documentElement;
  if (!page) return;
  page.style.colorScheme = viewport.scheme;
  page.dir = viewport.direction;
}
