// Importing through this file leaves the library's other renderers out of the bundle.
export { encode } from 'uqr';
