import { defineApp } from './app';
import { showFailure } from '../show-failure';

showFailure(defineApp);
