// A counter of three bits. It is "bad" on reaching 7, which takes eight cycles.
module counter(input clock, output full);
    reg [2:0] count = 0;
    always @(posedge clock) count <= count + 1;
    assign full = count == 7;
endmodule
