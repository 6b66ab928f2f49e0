module app {
    requires dev.fermata;
}
