import * as mdi from '@mdi/js';
import { html, nothing } from 'lit';
import { isObject } from '../../util/json.js';
import { asText } from '../text.js';

/** The basic catalog's icons, as paths on a 24 by 24 grid. */
const ICONS = new Map(
  Object.entries({
    accountCircle: mdi.mdiAccountCircle,
    add: mdi.mdiPlus,
    arrowBack: mdi.mdiArrowLeft,
    arrowForward: mdi.mdiArrowRight,
    attachFile: mdi.mdiPaperclip,
    calendarToday: mdi.mdiCalendarBlank,
    call: mdi.mdiPhone,
    camera: mdi.mdiCamera,
    check: mdi.mdiCheck,
    close: mdi.mdiClose,
    delete: mdi.mdiDelete,
    download: mdi.mdiDownload,
    edit: mdi.mdiPencil,
    event: mdi.mdiCalendar,
    error: mdi.mdiAlertCircle,
    fastForward: mdi.mdiFastForward,
    favorite: mdi.mdiHeart,
    favoriteOff: mdi.mdiHeartOutline,
    folder: mdi.mdiFolder,
    help: mdi.mdiHelpCircle,
    home: mdi.mdiHome,
    info: mdi.mdiInformation,
    locationOn: mdi.mdiMapMarker,
    lock: mdi.mdiLock,
    lockOpen: mdi.mdiLockOpen,
    mail: mdi.mdiEmail,
    menu: mdi.mdiMenu,
    moreVert: mdi.mdiDotsVertical,
    moreHoriz: mdi.mdiDotsHorizontal,
    notificationsOff: mdi.mdiBellOff,
    notifications: mdi.mdiBell,
    pause: mdi.mdiPause,
    payment: mdi.mdiCreditCard,
    person: mdi.mdiAccount,
    phone: mdi.mdiPhone,
    photo: mdi.mdiImage,
    play: mdi.mdiPlay,
    print: mdi.mdiPrinter,
    refresh: mdi.mdiRefresh,
    rewind: mdi.mdiRewind,
    search: mdi.mdiMagnify,
    send: mdi.mdiSend,
    settings: mdi.mdiCog,
    share: mdi.mdiShareVariant,
    shoppingCart: mdi.mdiCart,
    skipNext: mdi.mdiSkipNext,
    skipPrevious: mdi.mdiSkipPrevious,
    star: mdi.mdiStar,
    starHalf: mdi.mdiStarHalfFull,
    starOff: mdi.mdiStarOutline,
    stop: mdi.mdiStop,
    upload: mdi.mdiUpload,
    visibility: mdi.mdiEye,
    visibilityOff: mdi.mdiEyeOff,
    volumeDown: mdi.mdiVolumeMedium,
    volumeMute: mdi.mdiVolumeLow,
    volumeOff: mdi.mdiVolumeOff,
    volumeUp: mdi.mdiVolumeHigh,
    warning: mdi.mdiAlert,
  }),
);

/** Draws a named icon, an `{ svgPath }` or an emoji. Models also write arrow_back for arrowBack, and make names up. */
export function icon(source: unknown, name: string | typeof nothing = nothing): unknown {
  const text = asText(source);
  if (/^\p{Extended_Pictographic}/u.test(text)) return html`<span class="emoji">${text}</span>`;
  const camelCase = text.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const path = isObject(source) ? asText(source.svgPath) : (ICONS.get(camelCase) ?? mdi.mdiCircleMedium);
  return html`<svg viewBox="0 0 24 24" role="img" aria-label=${name} aria-hidden=${name === nothing}>
    <path d=${path} />
  </svg>`;
}
