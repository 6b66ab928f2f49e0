package dev.fermata.async;

/** Swing's event thread. This is the only class that needs {@code java.desktop}. */
final class SwingDispatcher extends Dispatcher {
    static final Dispatcher INSTANCE = new SwingDispatcher();

    private SwingDispatcher() {}

    @Override
    public void execute(Runnable work) {
        java.awt.EventQueue.invokeLater(work);
    }
}
