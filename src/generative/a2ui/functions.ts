import {
  createFunctionImplementation,
  DynamicNumberSchema,
  DynamicStringSchema,
  FormatDateApi,
  FormatDateImplementation,
  LengthApi,
  LengthImplementation,
  NumericApi,
  NumericImplementation,
  OpenUrlApi,
  RegexApi,
  RegexImplementation,
} from '@a2ui/web_core/v0_9';
import { openLink } from '../links.js';
import { asText } from '../text.js';

/** The official function also opens its URL when it is merely bound to a property. */
export const openUrl = createFunctionImplementation(OpenUrlApi, ({ url }, context) => {
  if (context.isUserActivated) openLink(url);
});

/** The official function reads the quoted words of a pattern such as "MMM d 'at' h:mm" as fields too. */
const formatDate = createFunctionImplementation(FormatDateApi, ({ value, format }, context) => {
  if (!value) return '';
  const pieces = asText(format).split("'");
  const formatted = pieces.map((piece, index): unknown => {
    const isQuoted = index % 2 === 1;
    return isQuoted || !piece ? piece : FormatDateImplementation.execute({ value, format: piece }, context);
  });
  return formatted.join('');
});

// Each official check takes only text or only numbers. Models put any of them on either kind of field.
const textOrNumber = { value: DynamicStringSchema.or(DynamicNumberSchema) };

const numeric = createFunctionImplementation(
  { ...NumericApi, schema: NumericApi.schema.extend(textOrNumber) },
  (args, context) => {
    const text = asText(args.value).trim();
    return text !== '' && NumericImplementation.execute({ ...args, value: Number(text) }, context) === true;
  },
);

const length = createFunctionImplementation(
  { ...LengthApi, schema: LengthApi.schema.extend(textOrNumber) },
  (args, context) => LengthImplementation.execute({ ...args, value: asText(args.value) }, context) === true,
);

const regex = createFunctionImplementation(
  { ...RegexApi, schema: RegexApi.schema.extend(textOrNumber) },
  (args, context) => RegexImplementation.execute({ ...args, value: asText(args.value) }, context) === true,
);

/** These replace the basic catalog's functions of the same names. */
export const correctedFunctions = [formatDate, numeric, length, regex];
