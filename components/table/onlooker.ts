// What only a device without a seat needs.
import './join-code.ts';
import './latecomer.ts';
