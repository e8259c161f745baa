import { angularSuite } from './angular-suite.js';
import { provideZonelessChangeDetection } from '@angular/core';

describe('Angular without zone.js', () => angularSuite(provideZonelessChangeDetection));
