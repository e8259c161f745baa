import 'zone.js';
import { angularSuite } from './angular-suite.js';
import { provideZoneChangeDetection } from '@angular/core';

describe('Angular with zone.js', () => angularSuite(provideZoneChangeDetection));
