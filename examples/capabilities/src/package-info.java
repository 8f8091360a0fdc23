/**
 * An example of each optional interface, whose own Javadoc gives threads and time limits. They are compiled, and never
 * run. Your one driver class implements those that it needs. A class that is called a service must be public, and be
 * listed in {@code META-INF/services/} under its interface's full name.
 */
package capabilities;
