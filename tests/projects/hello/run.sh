java -jar fermata-compiler.jar run Hello.java
